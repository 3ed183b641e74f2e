// Failures that users of other tools reported, each through the real CLI.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { fixtureSource } from "../support/cases.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeProject } from "../support/project.js";
import { holdProjectOpen, makeUnity, standInRuns } from "../support/unity-stand-in.js";

const tests = [{ name: "Hud.Adds" }, { name: "Hud.Opens" }];
let project;

beforeAll(async () => {
  project = makeProject({
    "ProjectSettings/ProjectSettings.asset": "PlayerSettings:\n  companyName: Playproof Tests\n  productName: Batch\n",
    "Assets/Editor/Hud.cs": fixtureSource("Hud", { Adds: "Assert.AreEqual(2, 1 + 1);", Opens: "new GUIContent();" }),
  });
  await compileAhead(project);
});

async function run(unity, ...args) {
  const { exitCode, stdout } = await playproof(["test", "--reporter", "json", ...args, project], { env: unity.env });
  const { outcome, tests, problems } = JSON.parse(stdout);
  const verdicts = tests.map(({ name, status, ranIn }) => [name, status, ranIn].filter(Boolean).join(" "));
  return { exitCode, outcome, verdicts, problems };
}

const installed = (script) => makeUnity(script, { installedAs: "6000.0.40f1" });
const allPassed = ["Hud.Adds passed headless", "Hud.Opens passed editor"];
const broken = (code, text) => ({
  exitCode: 6,
  outcome: "broken",
  verdicts: ["Hud.Adds passed headless", expect.stringMatching(/^Hud.Opens (?!passed)/)],
  problems: [{ code, message: expect.stringContaining(text) }],
});

// Elsewhere the machine's own Unity would be found, and its own PlayerPrefs backed up.
describe.runIf(standInRuns && process.platform === "linux")("in batch mode", () => {
  test("zero tests from Unity do not read as success", async () => {
    const result = await run(installed({ tests: [] }));
    expect(result).toMatchObject(broken("editor-missed-tests", "Hud.Opens"));
    expect(result.problems[0].hint).toContain("testables");
  });

  test("a job that cannot activate a licence runs what needs none, and is not green", async () => {
    const unity = installed({ tests, noLicence: true });
    expect(await run(unity)).toMatchObject(broken("editor-licence", "No valid Unity Editor license found"));
  });

  test("a launch that writes no results is not judged by another run's file", async () => {
    const unity = installed({ tests });
    expect(await run(unity)).toEqual({ exitCode: 0, outcome: "passed", verdicts: allPassed, problems: [] });
    unity.rescript({ tests, results: "none" });
    expect(await run(unity)).toMatchObject(broken("editor-no-results", "wrote no results"));
    unity.rescript({ compileErrors: ["Assets/Editor/Hud.cs(9,1): error CS0117: No such member"] });
    const problems = [{ code: "CS0117", file: "Assets/Editor/Hud.cs", line: 9 }];
    expect(await run(unity)).toMatchObject({ exitCode: 3, outcome: "compile-error", problems });
    const paths = unity.launches().map(({ args }) => args[args.indexOf("-testResults") + 1]);
    expect(paths.map(existsSync)).toEqual([true, false, false]);
  });

  test("an Editor that hangs and ignores SIGTERM is ended with its children, and its log is shown", async () => {
    const unity = installed({ tests, hangWhile: "testing", ignoresSigterm: true, children: true });
    expect(await run(unity, "--editor-timeout", "3000")).toMatchObject(broken("editor-timeout", "Running tests for"));
    expect([unity.launches()[0].children.length, unity.running()]).toEqual([2, []]);
  });

  test.each([
    ["crashes", { crashWhile: "quitting" }, [], "editor-crash"],
    ["hangs", { hangWhile: "quitting" }, ["--editor-timeout", "3000"], "editor-timeout"],
  ])("an Editor that %s on shutdown keeps its verdicts, and that is told apart", async (_, script, args, code) => {
    const problems = [{ code, severity: "warning" }];
    expect(await run(installed({ tests, ...script }), ...args)).toMatchObject({
      exitCode: 0,
      verdicts: allPassed,
      problems,
    });
  });

  test("an Editor that crashes before any test starts breaks the run", async () => {
    expect(await run(installed({ tests, crashWhile: "loading" }))).toMatchObject(broken("editor-crash", "signo:11"));
  });

  test("a project counts as already open only while an Editor holds it", async () => {
    const unity = installed({ tests });
    const editor = await holdProjectOpen(project);
    const refused = await run(unity);
    expect(refused).toMatchObject(broken("editor-already-open", `process ${editor.pid}`));
    expect([refused.problems[0].hint, unity.launches()]).toEqual([expect.stringContaining("playproof init"), []]);
    editor.kill("SIGKILL");
    await once(editor, "exit");
    expect(existsSync(join(project, "Temp/UnityLockfile"))).toBe(true);
    expect(await run(unity)).toMatchObject({ exitCode: 0, verdicts: allPassed });
  });
});
