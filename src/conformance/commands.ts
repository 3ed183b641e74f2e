import { describe, expect, test } from "vitest";
import type { Game } from "../game/game.js";

export function describeCommands(probe: () => Game): void {
  describe("a command", () => {
    test("is listed with its parameters and description, as keys and predicates are", async () => {
      const { commands, keys, predicates } = await probe().list();
      expect(commands).toContainEqual({
        name: "count",
        signature: "count <to: int>",
        description: "Sets the counter.",
      });
      expect(keys.map(({ name }) => name)).toEqual(
        expect.arrayContaining([
          "counter",
          "frame",
          "paused",
          "scenes",
          "save_count",
          "services",
          "screen",
          "async_ops",
        ]),
      );
      expect(predicates.map(({ signature }) => signature)).toEqual(
        expect.arrayContaining([
          "counter_over:<limit: int>",
          "playmode",
          "game_ready",
          "scene_loaded:<name>",
          "log_match:<regex>",
        ]),
      );
    });

    test("gets its arguments by their types, and gives its value", async () => {
      const given = { text: 'é "b" 🐑', size: -1.5, sky: "Rain", flag: false, rest: [4, 5] };
      expect((await probe().cmd('echo "é \\"b\\" 🐑" -1.5 rain false 4 5')).value).toEqual(given);
      expect((await probe().cmd('echo "" 2 Sun')).value).toEqual({
        text: "",
        size: 2,
        sky: "Sun",
        flag: true,
        rest: [],
      });
    });

    test.for([
      ["echo a 1,5 Sun", "invalid", '"1,5" does not fit size'],
      ["echo a 1 Snow", "invalid", '"Snow" does not fit sky'],
      ["count 1.5", "invalid", "does not fit to"],
      ['count ""', "invalid", "does not fit to"],
      ["count", "invalid", "to is missing"],
      ["count 1 2", "invalid", "too many arguments"],
      ["cuont 1", "unknown", 'Did you mean "count"'],
      ["constructor", "unknown", "no command"],
      ["no", "failed", "It returned false."],
      ["refuse full", "failed", "full"],
      ['log Log "ERR: no such profile"', "failed", "no such profile"],
    ] as const)("%s is %s, and no crash", async ([line, status, reason]) => {
      const failReason = expect.stringContaining(reason);
      expect(await probe().attempt.cmd(line)).toMatchObject({ status, failReason, stackTrace: undefined });
    });

    test("that throws has a stack trace, by which it differs from one that refuses", async () => {
      const thrown = { failReason: expect.stringContaining("on purpose"), stackTrace: expect.any(String) };
      expect(await probe().attempt.cmd("throw")).toMatchObject({ status: "failed", ...thrown });
    });

    test("gives what it logged, up to 50 lines", async () => {
      expect((await probe().cmd("log Warning careful")).outputLines).toEqual(["Warning: careful"]);
      expect((await probe().cmd("log Log again 60")).outputLines).toHaveLength(51);
    });

    test("that is async is waited for, while other calls are answered", async () => {
      const slow = probe().cmd("slow");
      await probe().cmd("release");
      expect((await slow).value).toBe(1000);
    });

    test("that is left running holds up game_ready, and its exception is logged", async () => {
      const game = probe();
      const { status, correlationId } = await game.cmd("slow", { wait: false });
      const done = `async_done:${correlationId}`;
      expect([status, await game.holds(done), await game.holds("game_ready")]).toEqual(["running", false, false]);
      await game.cmd("release true");
      await expect(game.wait(done)).rejects.toThrow("disk");
      expect(game.takeErrors()).toMatchObject([{ type: "Exception", message: expect.stringContaining("disk") }]);
    });

    test("that outlasts its time-out goes on", async () => {
      const { status, correlationId } = await probe().attempt.cmd("slow", { timeoutMs: 20 });
      await probe().cmd("release");
      expect([status, (await probe().wait(`async_done:${correlationId}`)).status]).toEqual(["timeout", "ok"]);
    });

    test("that logs CMD: ends only with the OK: or ERR: of its own id", async () => {
      const game = probe();
      const [good, bad] = [game.cmd('log Log "CMD:[a1] saving"'), game.attempt.cmd('log Log "CMD: b2"')];
      await game.cmd('log Log "OK:other"');
      const operations = await game.state<{ Id: string; Status: string }[]>("async_ops");
      expect(operations.filter(({ Status }) => Status === "running").map(({ Id }) => Id)).toEqual(["a1", "b2"]);
      await game.cmd('log Log "ERR:b2 disk full"');
      await game.cmd('log Log "OK:[a1] done"');
      expect(await good).toMatchObject({ correlationId: "a1", outputLines: expect.arrayContaining(["OK:[a1] done"]) });
      expect(await bad).toMatchObject({ correlationId: "b2", status: "failed", failReason: "disk full" });
    });

    test("does not run when its predicate is wrong", async () => {
      await probe().cmd("count 1");
      await expect(probe().cmd("count 2", { until: "save_finishd" })).rejects.toThrow('Did you mean "save_finished"?');
      expect(await probe().state("counter")).toBe(1);
    });

    test("is forgotten after 64 later ones", async () => {
      for (let index = 0; index < 70; index++) await probe().cmd("count 0");
      expect(await probe().state("async_ops")).toHaveLength(64);
    });
  });
}
