import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { fixtureSource } from "../support/cases.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeProject, writeFiles } from "../support/project.js";
import { makeUnity } from "../support/unity-stand-in.js";
import { makeMachine } from "./support/machine.js";

const PREFS = { level: "7", name: "Åsa" };
const project = makeProject({
  "ProjectSettings/ProjectSettings.asset": `PlayerSettings:\n  companyName: "Sm\\xE5 Spel"\n  productName: Colony\n`,
  "Assets/Editor/SaveTests.cs": fixtureSource("SaveTests", { Wipes: "PlayerPrefs.DeleteAll();" }),
});
beforeAll(() => compileAhead(project));

/** A game whose one test deletes every save and all PlayerPrefs, and writes a save of its own. */
function makeGame({ ends } = {}) {
  const machine = makeMachine();
  machine.write({ "slot 1.sav": "forty hours", "slot 2.sav": "two hours" });
  machine.setPrefs(PREFS);
  const wipes = {
    name: "SaveTests.Wipes",
    deletes: [machine.saves],
    writes: { [join(machine.saves, "test.sav")]: "" },
  };
  const unity = makeUnity({ tests: [{ ...wipes, ends }] }, { home: machine.home });
  onTestFinished(() => unity.running().forEach((pid) => void process.kill(pid, "SIGKILL")));
  const cli = (...args) => playproof([...args, project], { env: unity.env });
  const test = (...args) => cli("test", "--editor", "--unity", unity.executable, "--reporter", "json", ...args);
  const untilWiped = () => vi.waitFor(() => expect(unity.ran()).toHaveLength(1), { timeout: 150_000 });
  const state = () => [...["slot 1.sav", "slot 2.sav", "test.sav"].map(machine.read), machine.prefs()];
  return { machine, unity, cli, test, untilWiped, state };
}

const untouched = ["forty hours", "two hours", undefined, PREFS];
const codesOf = ({ stdout }) => JSON.parse(stdout).problems.map(({ code }) => code);

describe.runIf(process.platform === "linux")("playproof test --editor", () => {
  it.each([
    [undefined, 0],
    ["crash", 6],
  ])("gives back the saves and PlayerPrefs that a test deleted (ending: %s)", async (ends, exitCode) => {
    const { test, unity, state } = makeGame({ ends });
    expect((await test()).exitCode).toBe(exitCode);
    expect(unity.ran()).toEqual(["SaveTests.Wipes"]);
    expect(state()).toEqual(untouched);
  });

  it.each(["SIGINT", "SIGTERM", "SIGHUP"])("gives them back on %s", async (signal) => {
    const { test, untilWiped, state, machine } = makeGame({ ends: "hang" });
    const run = test();
    await untilWiped();
    expect(state()).toEqual([undefined, undefined, "", {}]);
    run.kill(signal);
    expect((await run).exitCode).not.toBe(0);
    expect(state()).toEqual(untouched);
    expect(machine.shelf("pending")).toEqual([]);
  });

  it("after SIGKILL warns, and then recovers without overwriting what was played since", async () => {
    const { machine, unity, cli, test, untilWiped, state } = makeGame({ ends: "hang" });
    const run = test();
    await untilWiped();
    run.kill("SIGKILL");
    await run;
    for (const pid of unity.running()) process.kill(pid, "SIGKILL");
    machine.write({ "slot 2.sav": "played on" });
    machine.setPrefs({ level: "8" });
    expect(codesOf(await cli("test", "--headless", "--reporter", "json"))).toContain("saves-pending");
    unity.rescript({ tests: [{ name: "SaveTests.Wipes", deletes: [machine.saves] }] });
    const next = await test();
    expect([next.exitCode, codesOf(next)]).toEqual([0, ["saves-kept-both", "saves-recovered"]]);
    expect(state()).toEqual(["forty hours", "played on", "", { ...PREFS, level: "8" }]);
    expect(machine.contents("kept")).toContain("two hours");
  });

  it("starts no Editor when the saves cannot be backed up, unless told to go on", async () => {
    const { machine, unity, test } = makeGame();
    writeFiles(machine.home, { ".local/state/playproof/saves": "a file is in the way" });
    const refused = await test();
    expect([refused.exitCode, codesOf(refused), unity.launches()]).toEqual([6, ["saves-unprotected"], []]);
    const allowed = await test("--allow-unprotected-saves");
    expect([allowed.exitCode, codesOf(allowed)]).toEqual([0, ["saves-unprotected"]]);
  });
});
