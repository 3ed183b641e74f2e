import { cpSync, lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { makeFolder, writeFiles } from "../support/project.js";
import { startChild } from "./support/child.js";
import { makeMachine, onWindows, platforms } from "./support/machine.js";

const PREFS = { deleted: "pref 1", changed: "pref 2", replayed: "pref 3" };
const TESTS_PREFS = { changed: "a test's", added: "a test's" };
const BUILT_GAMES = "saved by a built game during the run";

/** All systems share the code for files, so the others are killed only at their commands, unless asked for more. */
function stepsOn(platform) {
  if (process.env.PLAYPROOF_KILL_EVERYWHERE) return "all";
  return platform === "linux" ? "changes" : "commands";
}

function makeScene(platform) {
  const machine = makeMachine(platform);
  const at = (name) => join(machine.saves, name);
  const files = { "replayed.sav": "save 1" };
  const writes = [[at("replayed.sav"), null]];
  if (platform === "linux") {
    Object.assign(files, { "slots/changed.sav": "save 2", "cloud/deleted.sav": "save 3" });
    mkdirSync(join(machine.home, "sync"));
    mkdirSync(machine.saves, { recursive: true });
    symlinkSync(join(machine.home, "sync"), at("cloud"));
    writes.push([at("cloud/deleted.sav"), null], [machine.saves, null]);
    writes.push([at("slots/changed.sav"), "a test's"], [at("auto.sav"), BUILT_GAMES]);
  }
  writes.push([machine.store, machine.prefsText(TESTS_PREFS)]);
  machine.write(files);
  machine.setPrefs(PREFS);
  return { machine, files, writes };
}

/** Returns a function that brings the home folder back to its present state. */
function remember({ home }) {
  const options = { recursive: true, verbatimSymlinks: true, filter: (path) => !lstatSync(path).isSocket() };
  const copy = makeFolder();
  cpSync(home, copy, options);
  return () => {
    for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
    cpSync(copy, home, options);
  };
}

function playOn(machine, newer, name) {
  Object.assign(newer.files, { "replayed.sav": name, [`${name}.sav`]: name });
  Object.assign(newer.prefs, { replayed: name, [name]: name });
  writeFiles(machine.saves, newer.files);
  machine.setPrefs({ ...machine.prefs(), ...newer.prefs });
}

/** Recovers, then requires each newer value in its place, and each original in its place or kept and named. */
async function expectNothingLost({ machine, files, writes }, newer, { wereTestsRun, playsOn }) {
  const isPending = (await machine.warnings()).length > 0;
  // With no backup pending, playing on simply replaces saves that must be whole at this point.
  if (!isPending) expectOriginals(machine, files);
  if (playsOn) playOn(machine, newer, "later");
  const problems = await machine.recover();
  expect(problems.filter(({ severity }) => severity !== "warning")).toEqual([]);
  if (isPending) expectOriginals(machine, files, problems.map(({ message }) => message).join());
  for (const [name, content] of Object.entries(newer.files)) expect(machine.read(name), name).toBe(content);
  expect(machine.prefs()).toMatchObject(newer.prefs);
  if (wereTestsRun && writes.some(([, content]) => content === BUILT_GAMES)) {
    expect([machine.read("auto.sav"), ...machine.contents("set-aside")]).toContain(BUILT_GAMES);
  }
  expect(await machine.warnings()).toEqual([]);
  expect(readdirSync(machine.saves, { recursive: true }).join()).not.toContain("playproof");
}

function expectOriginals(machine, files, told = machine.contents("kept").join()) {
  for (const [name, content] of Object.entries(files)) {
    if (machine.read(name) === content) continue;
    expect(machine.read(name), `${name} is whole`).toMatch(/^(a test's|earlier|later)$/);
    expect(machine.contents("kept"), name).toContain(content);
    expect(told).toContain(join(machine.saves, name));
  }
  const keptPrefs = machine.shelf("kept").map((path) => machine.prefs(path));
  for (const [key, value] of Object.entries(PREFS)) {
    if (machine.prefs()[key] === value) continue;
    expect(machine.prefs()[key], `${key} is whole`).toMatch(/^(a test's|earlier|later)$/);
    expect(keptPrefs).toContainEqual(PREFS);
    expect(told).toMatch(new RegExp(`\\[[^\\]]*${key}`));
  }
}

/** Kills `job` at step 1, 2, 3 and so on, until it gets through. Returns the number of kills. */
async function killAtEveryStep(scene, job, newer) {
  const reset = remember(scene.machine);
  for (let killAt = 1; ; killAt++) {
    reset();
    const child = await startChild(scene.machine, { ...job, killAt, steps: stepsOn(scene.machine.host.platform) });
    if (child.signal !== "SIGKILL") {
      expect(child).toMatchObject({ exitCode: 0, stderr: "" });
      return killAt - 1;
    }
    const backToTheKill = remember(scene.machine);
    const wereTestsRun = job.action === "recover" || child.stdout.includes("tested");
    for (const playsOn of [false, true]) {
      if (playsOn) backToTheKill();
      await expectNothingLost(scene, structuredClone(newer), { wereTestsRun, playsOn }).catch((error) => {
        throw new Error(`Killed at step ${killAt}${playsOn ? ", then played on" : ""}`, { cause: error });
      });
    }
  }
}

describe.skipIf(onWindows).concurrent.each(platforms)(
  "SIGKILL at every step, on %s",
  { timeout: 3_600_000 },
  (platform) => {
    it("of backup and restore loses no save", async ({ annotate }) => {
      const scene = makeScene(platform);
      const kills = await killAtEveryStep(scene, { action: "run", writes: scene.writes }, { files: {}, prefs: {} });
      await annotate(`${kills} kill points`);
      expect(kills).toBeGreaterThan(platform === "linux" ? 60 : 3);
      expect(scene.machine.prefs()).toEqual(PREFS);
      expectOriginals(scene.machine, scene.files);
    });

    it("of recovery loses no save", async ({ annotate }) => {
      const scene = makeScene(platform);
      expect((await startChild(scene.machine, { action: "die", writes: scene.writes })).signal).toBe("SIGKILL");
      const newer = { files: {}, prefs: {} };
      playOn(scene.machine, newer, "earlier");
      const kills = await killAtEveryStep(scene, { action: "recover" }, newer);
      await annotate(`${kills} kill points`);
      expect(kills).toBeGreaterThan(platform === "linux" ? 25 : 2);
    });
  },
);
