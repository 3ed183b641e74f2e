import { join } from "node:path";
import { execaNode } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { differencesBetween, runSmoke, startGame } from "../../dist/node/index.js";
import { problemOf } from "../game/lab.js";
import { makeNodeGame, play } from "./games.js";

describe("a state", () => {
  let game;
  beforeAll(async () => {
    const script = `
      class Base { #hidden = 1; static #count = 0; #helper() {} get shown() { return this.#hidden + this.#helper() + Base.#count; } }
      class Unit extends Base { #path = [new Base()]; name = "a"; act = () => this.#path; }
      class Dice { #position = 5; roll() { return this.#position++; } }
      const dice = Object.freeze(new Dice());
      expose({
        commands: { roll: () => dice.roll() },
        state: {
          unit: () => new Unit(),
          dice: () => dice,
          odd: () => ({
            when: new Date(0), big: 2n ** 64n, prices: new Map([[2, "b"], [1, "a"]]), tags: new Set(["z", "a"]),
            bytes: Uint8Array.of(1, 2), none: undefined, signal: () => 3, weak: new WeakMap(), later: Promise.resolve(),
            own: JSON.parse('{"__proto__": 1, "$map": 2}'),
          }),
          chain: () => Array(50_000).fill().reduce((next) => ({ next }), null),
          huge: () => Array(2_000_001).fill(0),
          async later() {},
        },
      });`;
    game = await startGame({ project: makeNodeGame(script) });
  });
  afterAll(() => game.close());

  test("has its #private fields, also a base class's and a frozen object's", async () => {
    const base = { $type: "Base", "#hidden": 1 };
    expect(await game.state("unit")).toEqual({ ...base, $type: "Unit", name: "a", "#path": [base] });
    expect((await game.attempt.state("unit")).opaque).toEqual(["Unit.act"]);
    const before = await game.state("dice");
    await game.cmd("roll");
    expect(differencesBetween(before, await game.state("dice"))).toMatchObject([{ expected: "5", actual: "6" }]);
  });

  test("keeps apart what a careless save would turn into text, and names what it cannot read", async () => {
    const { value, opaque } = await game.attempt.state("odd");
    expect({ ...value, own: Object.entries(value.own) }).toEqual({
      when: { $type: "Date", value: "1970-01-01T00:00:00.000Z" },
      big: { $type: "BigInt", value: "18446744073709551616" },
      prices: { $type: "Map", $items: { 1: "a", 2: "b" }, $keys: [2, 1] },
      tags: { $type: "Set", $items: ["z", "a"] },
      bytes: { $type: "Uint8Array", $items: [1, 2] },
      weak: null,
      later: null,
      own: [
        ["__proto__", 1],
        ["$$map", 2],
      ],
    });
    expect(opaque).toEqual(["Object.later", "Object.signal", "Object.weak"]);
    for (const holds of [
      "odd.prices[2] == b",
      "odd.tags[0] == z",
      "odd.tags.Count == 2",
      'odd.big == "18446744073709551616"',
    ])
      expect([holds, await game.holds(holds)]).toEqual([holds, true]);
  });

  test("may be a long chain, but neither huge nor a promise", async () => {
    expect(differencesBetween(await game.state("chain"), await game.state("chain"))).toEqual([]);
    await expect(game.state("huge")).rejects.toThrow("too large");
    await expect(game.state("later")).rejects.toThrow("is async");
  });

  test("cannot be stepped in a game that has no tick and never asks", async () => {
    await expect(game.step({ timeoutMs: 20 })).rejects.toThrow("Expose a tick");
  });
});

test("a game with no tick is stepped by exactly that many updates, and may save as it quits", async () => {
  const game = await play(
    makeNodeGame(`
      import { writeFileSync } from "node:fs";
      let updates = 0;
      setInterval(() => { for (const _ of [1, 2, 3]) if (shouldUpdate()) updates++; }, 1);
      expose({ state: { updates: () => updates }, quit: async () => writeFileSync(sandbox() + "/last", String(updates)) });`),
  );
  await game.pause();
  const updates = await game.state("updates");
  await game.step(7);
  expect(await game.step({ until: `updates == ${updates + 11}` })).toMatchObject({ ticks: 4 });
  await game.stop();
  expect(String((await game.savedData()).get("files/last"))).toBe(String(updates + 11));
});

test("what cannot work is named at the start", async () => {
  const script =
    'expose({ comands: {}, commands: { "two words"() {}, seed: (number) => number, *walk() {} }, state: { day: 3 } });';
  const { code, message } = await problemOf(startGame({ project: makeNodeGame(script) }));
  expect([code, message.match(/^ {2}"[^"]+"/gm).join("")]).toEqual([
    "precondition-failed",
    '  "comands"  "two words"  "seed"  "walk"  "day"',
  ]);
});

test("an uncaught exception ends the game, and is told", async () => {
  const game = await play(
    makeNodeGame(
      'expose({ commands: { doom: () => new Promise(() => setTimeout(() => { throw new Error("doomed") })) } });',
    ),
  );
  expect(await problemOf(game.cmd("doom"))).toMatchObject({ code: "game-crash" });
  expect(game.errors()).toMatchObject([{ type: "Exception", message: "Error: doomed" }]);
});

test("spawn-and-save takes a plain object for a dictionary, and finds a #private field that was not saved", async () => {
  const script = `
    import { readFileSync, writeFileSync } from "node:fs";
    class Sheep { #wool = 0; grow() { this.#wool++; } }
    let world;
    expose({
      state: { world: () => world },
      commands: {
        new: () => void (world = { flock: {} }),
        buy: () => (world.flock.dolly = new Sheep()).grow(),
        save: () => writeFileSync(sandbox() + "/save", JSON.stringify(world)),
        load: () => void (world = { flock: { dolly: Object.assign(new Sheep(), JSON.parse(readFileSync(sandbox() + "/save")).flock.dolly) } }),
      },
    });`;
  const smoke = { state: "world", newGame: "new", spawn: "buy", save: "save", load: "load", settleMs: 1 };
  expect(await runSmoke("spawn-and-save", { project: makeNodeGame(script, { smoke }) })).toMatchObject({
    proved: expect.arrayContaining(["Spawned flock.dolly."]),
    problems: [{ code: "state-differs" }],
    differences: [{ path: expect.stringContaining("#wool"), expected: "1", actual: "0" }],
  });
});

test.for([[[]], [["--conditions=development"]]])(
  "a game that Playproof did not start runs as if it had no bridge, with %j",
  async ([nodeOptions]) => {
    const root = makeNodeGame(
      "const { log } = globalThis.console; expose({}); saveFinished(); console.log(sandbox(), shouldUpdate(), refuse(''), /native/.test(log));",
    );
    expect((await execaNode(join(root, "game.js"), { nodeOptions, env: { NO_COLOR: "1" } })).stdout).toBe(
      "undefined true false true",
    );
  },
);

test("load-corrupted does not pass a game whose real save lies elsewhere", async () => {
  const script = `
    import { readFileSync, writeFileSync } from "node:fs";
    let world;
    expose({
      state: { world: () => world },
      commands: {
        new: () => void (world = { size: 0 }),
        grow: () => void world.size++,
        save: () => [sandbox() + "/last-saved", "elsewhere"].forEach((path, index) => writeFileSync(path, index ? JSON.stringify(world) : "today")),
        load: () => void (world = JSON.parse(readFileSync("elsewhere"))),
      },
    });`;
  const smoke = { state: "world", newGame: "new", play: "grow", save: "save", load: "load", settleMs: 1 };
  const { problems } = await runSmoke("load-corrupted", { project: makeNodeGame(script, { smoke }) });
  expect(problems).toMatchObject([
    { code: "nothing-proved", message: expect.stringContaining("even without files/last-saved") },
  ]);
});

test("a Phaser object gives the fields of the game's own subclass, and none of the engine's machinery", async () => {
  const script = `
    import { phaser } from "playproof/bridge";
    class Player { renderFlags = 15; texture = { key: Math.random() }; x = 5; _hp = 9; inventory = ["sword"]; #gold = 3; willRender() { return this.#gold; } }
    expose({ engine: phaser({ scene: { scenes: [] } }), state: { player: () => new Player() }, predicates: { game_ready: () => true } });`;
  const game = await play(makeNodeGame(script));
  expect(await game.state("player")).toEqual({ $type: "Player", x: 5, _hp: 9, inventory: ["sword"], "#gold": 3 });
});
