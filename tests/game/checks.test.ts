import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { runSmoke } from "../../dist/node/index.js";
import { playproof } from "../support/cli.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { makeLab } from "./lab.js";

const smoke = async (check, options, more) => runSmoke(check, { project: await makeLab(options), ...more });
const failure = (code, message) => ({
  outcome: "failed",
  exitCode: 1,
  problems: [{ code, message: expect.stringMatching(message) }],
});

const playability = (bots, more) => ({
  invariants: ["world.Wool >= 0"],
  playability: { until: "world.Day >= 8", outcome: "outcome", seeds: 8, bots, ...more },
});
const shepherd = { name: "Shepherd", script: ["buy", "buy"], bands: { rich: [1, 1] } };
const gambler = { name: "Gambler", choices: ["buy", "sell"], bands: { rich: [0.1, 1] } };

describe.concurrent("on a sound game", () => {
  test.for([
    ["save-load", {}],
    ["save-load", { bug: "loads-on-start", smoke: { load: undefined } }],
    ["spawn-and-save", {}],
    ["determinism", {}],
    ["determinism", { smoke: { play: ["buy", { step: 50, until: "world.Day == 6" }] } }],
    ["load-corrupted", { bug: "logs-and-refuses", smoke: { invariants: ["world.Wool >= 0"] } }],
    ["wiring", {}],
    ["playability", { smoke: playability([shepherd, gambler]) }],
  ])("%s passes with %j", async ([check, options], { expect }) => {
    const report = await smoke(check, options);
    expect(report).toMatchObject({ outcome: "passed", exitCode: 0, ranOn: "command", problems: [] });
    expect(report.proved.length).toBeGreaterThan(1);
  });
});

describe.concurrent("each check names the bug that was planted for it", () => {
  test.for([
    ["save-load", "regenerates", "load-regenerates", /new game of the same seed/],
    ["save-load", "stale-writer", "writer-outlives-session", /farm\.json\. A writer has outlived its session/],
    ["save-load", "ready-before-restore", "ready-before-restore", /before its saved data was restored/],
    ["save-load", "load-ends-early", "ready-before-restore", /before its saved data was restored/],
    ["save-load", "mended-on-quit", "state-differs", /when the game called it finished, before a later write/],
    ["spawn-and-save", "loses-sheep", "entities-lost", /Flock\[0\]/],
    ["determinism", "unseeded", "nondeterministic", /second process.* the state first differs at tick 4, in Wool\./],
    ["determinism", "unsaved-luck", "diverges-after-load", /save at tick 3, .* first differs at tick 4, in Wool\./],
    [
      "load-corrupted",
      "overwrites",
      "save-overwritten",
      /without seed: the game overwrote or deleted files\/farm\.json/,
    ],
    ["load-corrupted", "overwrites-on-quit", "save-overwritten", /truncated: the game overwrote/],
    ["load-corrupted", "cached-crash", "game-exception", /without wool: cmd load: KeyNotFoundException/],
    ["wiring", "empty-screen", "screen-empty", /"farm" did not show anything/],
    ["wiring", "stale-screen", "change-not-shown", /never showed "1 sheep"\. It shows "0 sheep"/],
    ["wiring", "dead-button", "click-not-wired", /"Buy"/],
  ])("%s: %s", async ([check, bug, code, message], { expect }) => {
    const report = await smoke(check, { bug });
    expect(report).toMatchObject(failure(code, message));
    expect(readFileSync(join(report.evidence, "failure.txt"), "utf8")).toContain(code);
    expect(existsSync(join(report.evidence, "game.png"))).toBe(bug !== "overwrites-on-quit");
  });

  test("save-load: an unsaved private field, by its path, unless it is ignored", async ({ expect }) => {
    const report = await smoke("save-load", { bug: "unsaved-field" });
    expect(report).toMatchObject({
      ...failure("state-differs", /not the one that was saved/),
      differences: [{ path: "mood", actual: "0" }],
    });
    expect(readFileSync(join(report.evidence, "failure.txt"), "utf8")).toMatch(/mood: expected [1-9]\d*, got 0/);
    expect(await smoke("save-load", { bug: "unsaved-field", smoke: { ignore: ["mood"] } })).toMatchObject({
      outcome: "passed",
      notes: expect.arrayContaining(["Left out by smoke.ignore: mood."]),
    });
  });

  test.runIf(process.platform === "linux")(
    "save-load: a writer in a process that cut all ties, which is then ended",
    async ({ expect }) => {
      const project = await makeLab({ bug: "child-writer" });
      expect(await runSmoke("save-load", { project })).toMatchObject(
        failure("writer-outlives-session", /changed after it had quit/),
      );
      expect((await execa("ps", ["-A", "-ww", "-o", "args="])).stdout).not.toContain(project.slice(-6));
    },
  );

  test("load-corrupted: a hang", async ({ expect }) => {
    const options = { bug: "hangs-on-damage", smoke: { load: { cmd: "load", timeoutMs: 1500 } } };
    expect(await smoke("load-corrupted", options)).toMatchObject(failure("game-hung", /without seed: The game hung/));
  });

  test("load-corrupted: an overwrite on quitting that only a damaged key brings about", async ({ expect }) => {
    expect(await smoke("load-corrupted", { bug: "overwrites-keys-on-quit" })).toMatchObject(
      failure("save-overwritten", /without seed/),
    );
  });

  test("load-corrupted: a refusal that leaves the game half loaded", async ({ expect }) => {
    const options = { bug: "half-loads", smoke: { invariants: ["world.Wool >= 0"] } };
    expect(await smoke("load-corrupted", options)).toMatchObject(failure("invariant", /after that load was refused/));
  });

  test("an invariant that breaks", async ({ expect }) => {
    expect(await smoke("save-load", { smoke: { invariants: ["world.Wool < 2"] } })).toMatchObject(
      failure("invariant", /before saving\. The value is 9/),
    );
  });
});

describe.concurrent("no check passes on nothing", () => {
  test.for([
    ["save-load", { smoke: { play: "rain" } }, /play did not change the state/],
    ["save-load", { smoke: { state: "counter" } }, /play did not change the state/],
    ["save-load", { bug: "no-save" }, /There is no save/],
    ["save-load", { bug: "loads-on-start" }, /had the saved state before it loaded/],
    ["load-corrupted", { bug: "no-save" }, /There is no save/],
    ["load-corrupted", { smoke: { load: "rain" } }, /undamaged save changed nothing/],
    ["load-corrupted", { smoke: { damage: ["rain"] } }, /"rain" damaged nothing/],
    ["spawn-and-save", { smoke: { spawn: { step: 1 } } }, /added nothing/],
    ["determinism", { bug: "ignores-seed" }, /gave the same game/],
    ["old-saves", {}, /holds no save/],
    [
      "wiring",
      { smoke: { wiring: { screens: [{ name: "menu" }], change: { do: "buy", shows: "sheep" }, click: "Buy" } } },
      /before the change/,
    ],
    ["playability", { smoke: playability([shepherd], { until: "playmode" }) }, /before the first turn/],
    ["playability", { smoke: { ...playability([shepherd]), newGame: "new 1" } }, /same new game/],
    [
      "playability",
      { smoke: playability([{ name: "Seller", script: ["sell"], bands: { poor: [1, 1] } }]) },
      /refused all/,
    ],
  ])("%s with %j", async ([check, options, message], { expect }) => {
    expect(await smoke(check, options)).toMatchObject(failure("nothing-proved", message));
  });

  test("and the fields that stayed at their defaults are listed", async ({ expect }) => {
    expect((await smoke("save-load")).notExercised).toEqual(["NeverUsed"]);
    expect((await smoke("save-load", { smoke: { play: { step: 1 } } })).notExercised).toEqual([
      "Wool",
      "NeverUsed",
      "Flock",
    ]);
  });
});

test("a game with an opaque format damages its own save", async () => {
  const without = await smoke("load-corrupted", { bug: "opaque" });
  expect([without.proved[1], without.notes.at(-1)]).toEqual([
    expect.stringContaining("Of 3 damaged saves, 3 were refused"),
    expect.stringContaining("not JSON"),
  ]);
  expect((await smoke("load-corrupted", { bug: "opaque", smoke: { damage: ["save.spoil"] } })).proved[1]).toContain(
    "Of 4 damaged saves",
  );
});

test("only our own stale profiles are swept, and this run's are removed unless it fails", async () => {
  const home = makeFolder();
  const stamp = (hours) => `__playproof_${Math.floor(Date.now() / 1000 - hours * 3600)}_00ff`;
  const folder = join(home, "unity3d/Acme/Farm");
  const [stale, recent] = [stamp(1.1), stamp(0.9)];
  writeFiles(
    folder,
    Object.fromEntries([stale, recent, "player", `${stale}-mine`].map((name) => [`${name}.profile`, ""])),
  );
  const profiles = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".profile"))
      .sort();
  const run = async (invariants) => {
    const smoke = {
      invariants,
      newGame: "new {seed} {profile}",
      profiles: { list: "profiles", delete: "profile.delete {profile}" },
    };
    const project = await makeLab({ bug: "saves-at-home", smoke });

    return (await playproof(["smoke", "save-load", "--allow-unprotected-saves", project], { env: { HOME: home } }))
      .exitCode;
  };
  expect([await run([]), profiles()]).toEqual([0, [`${stale}-mine.profile`, `${recent}.profile`, "player.profile"]]);
  expect([await run(["world.Day == 0"]), profiles().length]).toEqual([1, 5]);
});

test("old saves are recorded once, and must go on loading to that state", async () => {
  const project = await makeLab();
  const record = (name) => join(project, "OldSaves", name, "state.json");
  const edit = (name, change) =>
    writeFiles(project, { [`OldSaves/${name}/state.json`]: change(JSON.parse(readFileSync(record(name), "utf8"))) });
  const run = (options) => runSmoke("old-saves", { project, ...options });
  expect(await run({ record: "v1" })).toMatchObject({ outcome: "passed" });
  expect(await run({ record: "v1" })).toMatchObject({
    exitCode: 2,
    problems: [{ message: "v1 is already recorded." }],
  });

  writeFiles(project, { "OldSaves/v0/files/farm.json": '{"seed":9,"day":2,"wool":0,"dice":7,"mood":1,"flock":[]}' });
  expect(await run()).toMatchObject({ exitCode: 2, problems: [{ hint: expect.stringContaining("--record v0") }] });
  await run({ record: "v0" });
  edit("v0", ({ version, state: { NeverUsed: _, ...state } }) => ({ version, state }));
  expect(await run()).toMatchObject({
    proved: ["v0 loads to its recorded state.", "v1 loads to its recorded state."],
    notes: expect.arrayContaining([expect.stringMatching(/v0 was recorded before .*: NeverUsed\./)]),
  });

  edit("v1", ({ version, state }) => ({ version, state: { ...state, Flock: [1], Gone: 1 } }));
  expect(await run()).toMatchObject({
    ...failure("state-differs", /^v1: /),
    differences: [{ path: "Gone" }, { path: "Flock[1]" }],
  });
  edit("v1", ({ state }) => ({ version: 2, state }));
  expect(await run()).toMatchObject({ exitCode: 2, problems: [{ code: "old-save-invalid" }] });
  rmSync(join(project, "OldSaves/v1"), { recursive: true });
  writeFiles(project, { "OldSaves/loose.json": "{}" });
  expect(await run()).toMatchObject({
    exitCode: 2,
    problems: [{ message: expect.stringContaining("loose.json holds no save") }],
  });
});

describe.concurrent("playability", () => {
  test("a broken invariant comes with the shortest list that replays it", async ({ expect }) => {
    const report = await smoke("playability", {
      bug: "oversells",
      smoke: playability([{ ...gambler, choices: ["buy", "sell", "rain"] }], { turn: "rain", maxTurns: 30 }),
    });
    expect(report).toMatchObject(
      failure("invariant", /^Gambler: world\.Wool >= 0 does not hold .*no step can be left out/s),
    );
    expect(report.replay).toEqual([expect.stringMatching(/^new \d$/), "buy", "buy", "sell"]);
  });

  test("an outcome outside its band comes with the least that leads to it", async ({ expect }) => {
    const report = await smoke("playability", { smoke: playability([{ ...shepherd, bands: { rich: [0, 0.5] } }]) });
    expect(report).toMatchObject(failure("outside-band", /rich came in 8 of 8 games, outside its band of 0 to 0\.5/));
    expect(report.replay).toEqual(["new 1", "buy", "step 1", "buy", "step 7"]);
  });

  test("a game that never ends, and a misspelt outcome, do not pass a band from 0", async ({ expect }) => {
    const rare = { name: "Idler", bands: { rich: [0, 0.1] } };
    expect(await smoke("playability", { smoke: playability([rare], { maxTurns: 2 }) })).toMatchObject(
      failure("game-unfinished", /8 games/),
    );
    const misspelt = await smoke("playability", {
      smoke: playability([{ ...rare, bands: { Rian: [0, 0] } }], { outcome: "weather" }),
    });
    expect(misspelt).toMatchObject({ exitCode: 2, problems: [{ message: expect.stringContaining("Sun|Rain") }] });
    expect(await smoke("playability", { smoke: playability([{ ...rare, bands: { Poor: [0, 0] } }]) })).toMatchObject({
      exitCode: 2,
      problems: [{ message: 'No game ended as "Poor", and some as "poor".' }],
    });
  });
});
