import { describe, expect, test } from "vitest";
import type { Game } from "../game/game.js";

const BRIEFLY = { timeoutMs: 20 };

export function describeObserving(probe: () => Game): void {
  describe("a key", () => {
    test("comes whole, with its cycles and shared objects", async () => {
      const zoo = await probe().state<{ goat: { Friend: unknown }; again: unknown }>("zoo");
      expect(zoo).toMatchObject({ tags: ["a", "z"], odd: "NaN", third: 1 / 3 });
      expect(zoo.goat.Friend).toBe(zoo.goat);
      expect(zoo.again).toBe(zoo.goat);
      expect(Object.values(zoo.goat)).toContain("derived");
    });

    test.for([
      ["zoo.tags[1]", { status: "ok", value: "z" }],
      ["zoo.tags.Count", { status: "ok", value: 2 }],
      ["zoo.tags[2]", { status: "unavailable" }],
      ["zoo.goat.Freind", { status: "invalid" }],
      ["zo", { status: "unknown" }],
      ["broken", { status: "failed", failReason: expect.stringContaining("not now") }],
    ] as const)("%s is %o", async ([key, result]) => {
      expect(await probe().attempt.state(key)).toMatchObject(result);
    });
  });

  describe("a predicate", () => {
    test.for([
      ["counter == 3", "ok"],
      ["counter != 3", "timeout"],
      ["counter < 3", "timeout"],
      ["counter <= 3", "ok"],
      ["counter > 2.5", "ok"],
      ["counter >= 4", "timeout"],
      ["counter_over:2", "ok"],
      ["playmode", "ok"],
      ["zoo.goat.Friend.Friend != null", "ok"],
      ["zoo.tags[0] == a", "ok"],
      ["zoo.tags[5] != a", "timeout"],
      ["broken != 1", "timeout"],
      ["counter != three", "invalid"],
      ["zoo.tags[0] > a", "invalid"],
      ["zoo.goat.Freind == null", "invalid"],
      ["counter_over:many", "invalid"],
      ["scene_loaded", "invalid"],
      ["log_match:(", "invalid"],
      ["countr > 1", "unknown"],
      ["counter", "unknown"],
    ] as const)("%s is %s at a counter of 3", async ([predicate, status]) => {
      await probe().cmd("count 3");
      expect((await probe().attempt.wait(predicate, { timeoutMs: 0 })).status).toBe(status);
    });

    test("that times out tells the last value, and that frames passed", async () => {
      await probe().cmd("count 3");
      const result = await probe().attempt.wait("counter > 5", { timeoutMs: 50 });
      expect(result).toMatchObject({ status: "timeout", lastValue: 3 });
      expect(result.frames).toBeGreaterThan(0);
    });

    test("that is armed with its command is not missed, though it holds for one frame", async () => {
      await probe().cmd("count 0");
      expect((await probe().cmd("blink", { until: "counter == 7" })).lastValue).toBe(7);
      expect(await probe().state("counter")).toBe(0);
    });

    test("on logs hears the game's, and none of the bridge's own", async () => {
      expect((await probe().cmd('log Log "a sheep"', { until: "log_match:^a sh.*p$" })).lastValue).toBe("a sheep");
      expect((await probe().attempt.cmd("count 0", { until: "log_match:count|sheep", ...BRIEFLY })).status).toBe(
        "timeout",
      );
    });

    test("counts no save, scene load or task from before its command", async () => {
      const game = probe();
      expect(await game.holds("services_ready:farm")).toBe(false);
      await game.cmd("track level");
      const causes = { release: "async_done:level", save: "save_finished", "scene Plain": "scene_loaded:Plain" };
      for (const [cause, until] of Object.entries(causes)) {
        await game.cmd(cause, { until });
        expect([until, (await game.attempt.cmd("count 0", { until, ...BRIEFLY })).status]).toEqual([until, "timeout"]);
      }
      for (const lasting of ["async_done:level", "save_finished:0", "scene_loaded:Plain", "services_ready:farm"])
        expect([lasting, await game.holds(lasting)]).toEqual([lasting, true]);
    });
  });

  test("a step pauses the game and advances it by ticks, or until a predicate", async () => {
    const game = probe();
    await game.cmd("count 0");
    expect([(await game.step(5)).ticks, await game.state("counter"), await game.state("paused")]).toEqual([5, 5, true]);
    const updates = await game.state("updates");
    expect(await game.step({ until: "counter >= 12" })).toMatchObject({ ticks: 7, lastValue: 12 });
    expect(await game.attempt.step({ ticks: 2, until: "counter == 99" })).toMatchObject({
      status: "timeout",
      ticks: 2,
      lastValue: 14,
    });
    const passing = game.wait("counter == 20");
    await game.step(10);
    await game.wait(`frame > ${(await passing).frame + 2}`);
    expect(await game.state("updates")).toBe(updates);
    await game.resume();
    await game.wait(`updates > ${updates}`);
  });

  test("logs come in order, by level, and the errors among them reach the scenario", async () => {
    const game = probe();
    const { total: after } = await game.logs({ limit: 1 });
    for (const line of ["log Log calm", "log Warning uneasy", `log Error ${"é".repeat(5000)}`]) await game.cmd(line);
    const { entries } = await game.logs({ after, level: "Warning" });
    expect(entries).toMatchObject([{ type: "Warning", message: "uneasy" }, { type: "Error" }]);
    expect(entries[1]?.message).toMatch(/^é{4095,4096}…$/);
    expect(game.takeErrors()).toEqual(entries.slice(1));
    expect((await game.logs({ after, limit: 2 })).entries).toHaveLength(2);
  });
}
