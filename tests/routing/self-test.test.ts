import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildHost } from "../open-editor/build-host.js";
import { playproof, runHeadless } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { scripted, startOpenEditor } from "../support/open-editor.js";
import { makeFolder, makeProject } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";

/** The self-test's tests, as a Unity that works would end them. */
const sound = [
  { name: "Reloads.SurvivesPlayMode", reloads: 1 },
  { name: "Saves.FindsNoneAndLeavesSome" },
  { name: "Verdicts.Fails", outcome: "failed", status: "failed" },
  { name: "Verdicts.IsExplicit", explicit: true, writes: { "unselected-test-ran": "" } },
  { name: "Verdicts.IsIgnored", outcome: "ignored", status: "skipped" },
  { name: 'Verdicts.IsSelectedByName("a;b \\"é\\" (.*)")' },
  { name: 'Verdicts.IsSelectedByName("a")', categories: ["Unselected"], writes: { "unselected-test-ran": "" } },
  { name: "Verdicts.Passes" },
  { name: "Frames.Advance", mode: "play", assembly: "SelfTest.PlayMode" },
].map((each) => ({ assembly: "SelfTest.EditMode", ...each, name: `SelfTest.${each.name}` }));

const changed = (method, change) => sound.map((each) => (each.name.endsWith(method) ? { ...each, ...change } : each));

/** Left open, the stand-in for the executable starts the one that holds the package's real Core. */
async function unityWith({ inBatch = sound, whenOpen = sound, ...script } = {}) {
  const scenario = {
    tests: whenOpen.map(scripted),
    batchMode: true,
    editorPrefsFile: join(makeFolder({ "p.json": {} }), "p.json"),
  };
  const starter = `const host = require("node:child_process").spawn("dotnet", [process.argv[1]], { stdio: ["pipe", "ignore", "inherit"] });
    host.stdin.write(JSON.stringify({ ...JSON.parse(process.argv[2]), project: process.cwd() }) + "\\n");`;
  const whileOpen = [process.execPath, "-e", starter, await buildHost("dotnet"), JSON.stringify(scenario)];
  return makeUnity({ tests: inBatch, whileOpen, ...script }, { installedAs: "6000.0.40f1" });
}

async function doctor(unity, project = makeProject({})) {
  const temporary = makeFolder();
  const run = await playproof(["doctor", "--editor", project], { env: { ...unity.env, TMPDIR: temporary } });
  expect(unity.running()).toEqual([]);
  const scratch = readdirSync(temporary).filter((name) => name.startsWith("playproof-self-test"));
  return { ...run, scratch: scratch.map((name) => join(temporary, name)) };
}

describe.skipIf(!standInRuns)("doctor --editor, with a stand-in for Unity", () => {
  test("tries the open Editor without running its tests, and runs tests only in a scratch project", async () => {
    const project = makeProject({});
    const own = await startOpenEditor(project, { tests: ["Users.Own"] });
    const unity = await unityWith();
    const { stdout, exitCode, scratch } = await doctor(unity, project);
    expect(stdout).not.toMatch(/^(FAIL|skip)/m);
    expect(stdout).toMatch(
      /ok +Editor domain reload.*ok +Batch mode +7 tests.*ok +Package runs tests +8 tests.*ok +Saves restored/s,
    );
    expect({ exitCode, scratch }).toEqual({ exitCode: 0, scratch: [] });
    expect((await own.state()).ran).toEqual([]);
    expect(unity.launches().flatMap(({ args }) => args)).not.toContain(project);
  });

  test("a failure that comes back as a pass fails the self-test, and the evidence is kept", async () => {
    const unity = await unityWith({ whenOpen: changed("Fails", { status: "passed" }) });
    const { stdout, exitCode, scratch } = await doctor(unity);
    expect(stdout).toMatch(
      /ok +Batch mode.*FAIL +Package runs tests.*Fails should be failed, and is passed.*skip +Saves/s,
    );
    expect(exitCode).toBe(2);
    expect(existsSync(join(scratch[0], "Packages/com.playproof.unity/package.json"))).toBe(true);
  });

  test("so does a test that runs unselected", async () => {
    const { stdout } = await doctor(
      await unityWith({ inBatch: changed(`IsSelectedByName("a")`, { name: sound[5].name }) }),
    );
    expect(stdout).toMatch(/FAIL +Batch mode.*A test that was not selected ran/s);
  });

  test("with no Unity, it fails and says so", async () => {
    const { stdout, exitCode } = await doctor(makeUnity());
    expect(stdout).toMatch(/FAIL +Self-test.*6000\.0\.40f1/s);
    expect(exitCode).toBe(2);
  });
});

test("the self-test's own tests compile, and have the names that it expects", async () => {
  const project = makeProject({});
  cpSync(join(checkout, "self-test"), project, { recursive: true });
  const { report } = await runHeadless(project, ["--list", "--mode", "all"]);
  expect(report.tests.map(({ name }) => name).sort()).toEqual(sound.map(({ name }) => name).sort());
});
