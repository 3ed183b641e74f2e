import { readdirSync, readFileSync, statSync } from "node:fs";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { differencesBetween, startGame } from "../../dist/node/index.js";
import { buildHost } from "../open-editor/build-host.js";
import { makeLab, runtimes, startLab } from "./lab.js";

// What every bridge must do is in conformance.test.ts.
describe.for(runtimes)("the C# bridge on %s", (runtime) => {
  let game;
  beforeAll(async () => {
    game = await startGame({ project: await makeLab({ runtime }) });
    await game.cmd("lines");
  });
  afterAll(() => game.close());

  test("lists what the game exposes, with types and descriptions", async () => {
    const { commands, keys, predicates } = await game.list();
    const named = (entries, name) => entries.find((entry) => entry.name === name);
    expect(named(commands, "new")).toEqual({
      name: "new",
      signature: "new <seed: int> [profile: string]",
      description: "Starts a farm.",
    });
    expect(named(commands, "double").signature).toBe("double <number: int>");
    expect(named(commands, "say")).toMatchObject({ signature: "say [String text]", description: "Logs it." });
    expect(named(keys, "weather").signature).toBe("weather: Sun|Rain");
    expect(predicates.map(({ signature }) => signature)).toEqual(
      expect.arrayContaining(["counter_over:<limit: int>", "scene_loaded:<name>"]),
    );
  });

  test("reads arguments by their types, alike in a culture with a decimal comma", async () => {
    expect((await game.cmd('echo "é \\"b\\" 🐑" -1.5 rain (2, -3) false 4 5')).value).toEqual({
      ...{ text: 'é "b" 🐑', size: -1.5, sky: "Rain" },
      ...{ cell: { X: 2, Y: -3 }, flag: false, rest: [4, 5] },
    });
  });

  test.for([
    ["echo a 1,5 Sun 1,2", "invalid", '"1,5" does not fit size. Usage: echo <text: string>'],
    ["echo a 1 7 1,2", "invalid", '"7" does not fit sky'],
    ["count 99999999999", "invalid", "does not fit to"],
    ["count", "invalid", "to is missing"],
    ["rain hard", "invalid", "too many arguments"],
    ["sav", "unknown", 'Did you mean "save" or "say" or "save.spoil"?'],
    ["throw", "failed", "InvalidOperationException: on purpose"],
    ["no", "failed", "It returned false."],
    ["refuse-later", "failed", "no room"],
    ["blink true", "failed", "FormatException: nested"],
    ["say ERROR: couldn't parse x", "failed", "couldn't parse x"],
    ["say ERR: no such profile", "failed", "no such profile"],
  ])("%s is %s", async ([command, status, reason]) => {
    expect(await game.attempt.cmd(command)).toMatchObject({ status, failReason: expect.stringContaining(reason) });
    await expect(game.cmd(command)).rejects.toThrow(reason);
  });

  test("one line exposes a command, a key or a predicate", async () => {
    expect((await game.cmd("double 21", { until: "yes" })).value).toBe(42);
    expect([(await game.cmd("later")).status, await game.state("two")]).toEqual(["ok", 2]);
  });

  test("an async command goes on in the main thread", async () => {
    const slow = game.cmd("slow");
    await game.cmd("release");
    expect((await slow).value).toBe(1000 + (await game.state("thread")));
  });

  test("an exception of a command that was left running is named by its type", async () => {
    const { correlationId } = await game.cmd("slow", { wait: false });
    await game.cmd("release true");
    await expect(game.wait(`async_done:${correlationId}`)).rejects.toThrow("IOException: disk");
    expect(game.takeErrors()).toMatchObject([{ type: "Exception", message: "slow: IOException: disk" }]);
  });

  test("a time-out tells what each kind of predicate last saw", async () => {
    await game.cmd("count 3");
    expect(await game.attempt.wait("counter_over:5", { timeoutMs: 20 })).toMatchObject({
      status: "timeout",
      lastValue: false,
    });
    await expect(game.wait("counter >= 4", { timeoutMs: 1 })).rejects.toThrow(/frames passed .* Last value: 3\./);
    await expect(game.wait("broken == 1", { timeoutMs: 1 })).rejects.toThrow("not now");
    await game.cmd("track level");
    await game.cmd("release", { until: "async_done:level" });
    expect(await game.attempt.cmd("rain", { until: "async_done:level", timeoutMs: 20 })).toMatchObject({
      status: "timeout",
      lastValue: "not started",
    });
  });

  test("a console command that logs CMD: ends only with the OK: or ERR: of its own id", async () => {
    const good = game.cmd("say CMD:[a1] saving");
    const bad = game.attempt.cmd("SAY CMD: b2");
    await game.cmd('log Log "OK:other"');
    expect((await game.state("async_ops")).filter(({ Status }) => Status === "running").map(({ Id }) => Id)).toEqual([
      "a1",
      "b2",
    ]);
    await game.cmd('log Log "ERR:b2 disk full"');
    await game.cmd('log Log "OK:[a1] done"');
    expect(await good).toMatchObject({ correlationId: "a1", outputLines: expect.arrayContaining(["OK:[a1] done"]) });
    expect(await bad).toMatchObject({ correlationId: "b2", status: "failed", failReason: "disk full" });
  });

  test.for([
    ["speed == 0.1", "ok"],
    ["zoo.goat.Friend.Friend != null", "ok"],
    ["zoo.tags.Count == 2", "ok"],
    ['zoo.cells[(1,2)] == "a"', "ok"],
    ["zoo.tags[5] != a", "timeout"],
    ["weather != Snow", "invalid"],
    ["counter != three", "invalid"],
    ["weather > Sun", "invalid"],
    ["zoo.goat.Freind == null", "invalid"],
    ["scene_loaded", "invalid"],
    ["log_match:(", "invalid"],
    ["countr > 1", "unknown"],
    ["counter", "unknown"],
  ])("%s is %s", async ([predicate, status]) => {
    expect((await game.attempt.wait(predicate, { timeoutMs: 0 })).status).toBe(status);
  });

  test("a command does not run when its predicate is wrong", async () => {
    await game.cmd("count 1");
    await expect(game.cmd("count 2", { until: "save_finishd" })).rejects.toThrow('Did you mean "save_finished"?');
    await expect(game.cmd("count 2", { until: "counter != 1 && weather == Sun" })).rejects.toThrow(
      "is not a predicate",
    );
    expect(await game.state("counter")).toBe(1);
  });

  test("a state comes whole: private fields, cycles, and collections in an order of their own", async () => {
    const { value: zoo, opaque } = await game.attempt.state("zoo");
    expect(zoo.goat).toEqual({ $type: "Goat", secret: "derived", "Animal.secret": "base", Friend: zoo.goat });
    expect(zoo.again).toBe(zoo.goat);
    expect(Object.entries(zoo.cells)).toEqual([
      ["(1,2)", "a"],
      ["(2,1)", "b"],
    ]);
    expect(Object.values(zoo.names).sort()).toEqual([1, 2]);
    expect(zoo).toMatchObject({
      tags: ["a", "z"],
      big: "9223372036854775807",
      odd: "NaN",
      third: 1 / 3,
      when: "2020-01-02T03:04:05.0000000Z",
    });
    expect(opaque).toEqual([expect.stringMatching(/\.file$/)]);
    expect(differencesBetween(await game.state("chain"), await game.state("chain"))).toEqual([]);
    await expect(game.state("huge")).rejects.toThrow("too large");
  });

  test("a service is found again after each scene load, wherever it is held", async () => {
    expect(await game.attempt.state("hay")).toMatchObject({ status: "unavailable" });
    expect((await game.attempt.wait("services_ready:farm", { timeoutMs: 0 })).lastValue).toContain("Barn (missing)");
    for (const scene of ["Plain", "VContainer", "Zenject", "Own"]) {
      await game.cmd(`scene ${scene}`, { until: `scene_loaded:${scene}` });
      expect([await game.state("hay"), await game.holds("services_ready:farm")]).toEqual([scene, true]);
      expect(await game.holds("services_ready:FarmScope")).toBe(scene === "VContainer");
    }
    await game.cmd("scene Twins", { until: "scene_loaded:Twins" });
    await expect(game.state("hay")).rejects.toThrow("more than one Barn");
    await game.cmd("scene Line", { until: "hay == Line" });
    expect((await game.attempt.cmd("rain", { until: "scene_loaded:Line", timeoutMs: 20 })).status).toBe("timeout");
  });
});

test("a game with no tick of its own is stepped by exactly that many frames", async () => {
  const game = await startLab({ bug: "no-tick" });
  await game.pause();
  const updates = await game.state("updates");
  await game.step(7);
  expect(await game.state("updates")).toBe(updates + 7);
  expect(await game.step({ until: `updates == ${updates + 10}` })).toMatchObject({ ticks: 3 });
});

test("a click names what covers its element, and the screen then shows its effect", async () => {
  const game = await startLab();
  await expect(game.click("Ad")).rejects.toThrow("It is covered by menu.");
  await game.click("Play");
  await game.click("buy");
  expect(await game.state("screen")).toContainEqual({ Path: "farm/flock", Text: "1 sheep" });
});

test("elements with one path are told apart by number", async () => {
  const game = await startLab({ bug: "twin-buttons" });
  await game.click("Play");
  await expect(game.click("buy")).rejects.toThrow("Give one's path: farm/buy#1, farm/buy#2");
  await game.click("buy#2");
  expect(await game.state("world.Flock")).toEqual([1]);
});

test("a game that Playproof did not start has no bridge", async () => {
  expect((await execa("dotnet", [await buildHost("dotnet"), "game", "none"])).stdout).toBe("Nobody drives this game.");
});

test.runIf(process.platform === "linux")("only its user can read the token, and it names what it lacks", async () => {
  const game = await startLab();
  const environment = readFileSync(`/proc/${await game.state("pid")}/environ`, "utf8");
  const [, folder] = /PLAYPROOF_BRIDGE=([^\0]+)/.exec(environment);
  expect([statSync(folder).mode & 0o777, readdirSync(folder)]).toEqual([0o700, ["bridge.json", "launch.json"]]);
  await expect(game.screenshot("scene")).rejects.toThrow("No Scene view");
  await expect(game.press("a")).rejects.toThrow("only in a browser");
});
