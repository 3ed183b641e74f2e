import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { codesOf, reportOf } from "../interface/reports.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { makeSplitGame, testsInUnity } from "./game.js";

let project;
let baseline;
beforeAll(async () => {
  project = await compileAhead(makeSplitGame());
  baseline = join(project, "playproof-baseline.json");
});
afterEach(() => rmSync(baseline, { force: true }));

const installed = (changes, script) =>
  makeUnity({ tests: testsInUnity(changes), ...script }, { installedAs: "6000.0.40f1" });

async function parity(args, { env } = makeUnity()) {
  const { stdout, exitCode } = await playproof(["parity", "--reporter", "json", ...args, project], { env });
  const report = JSON.parse(stdout);
  expect(report.exitCode).toBe(exitCode);
  return report;
}

/** A results file that the stand-in wrote. */
async function resultsFile(unity, mode = "EditMode") {
  const path = join(makeFolder(), "results.xml");
  const args = ["-batchmode", "-projectPath", project, "-runTests", "-testPlatform", mode, "-testResults", path];
  await execa(unity.executable, [...args, "-logFile", `${path}.log`], { reject: false });
  return path;
}

describe.skipIf(!standInRuns)("parity, with a stand-in for Unity", () => {
  const differing = { "PlainTests.Adds": { outcome: "failed", message: "Mono rounds it down" } };

  test("lists each disagreement, in both directions", async () => {
    const { stdout, exitCode } = await playproof(["parity", project], { env: installed(differing).env });
    expect(exitCode).toBe(1);
    expect(stdout).toContain("DIFFERS Game.FeudTests.Starts\n  headless: failed\n  | only headless\n  Unity: passed");
    expect(stdout).toContain("DIFFERS Game.PlainTests.Adds\n  headless: passed\n  Unity: failed\n  | Mono rounds it");
    expect(stdout).toContain("7 of 9 verdicts agree with Unity's, 2 differ.\nNot compared: 6 that need the Editor.");
    expect(existsSync(baseline)).toBe(false);
  });

  test("a pinned test runs only in the Editor, and stays pinned through an update", async () => {
    const unity = installed(differing);
    const results = ["--results", await resultsFile(unity)];
    expect(await parity([...results, "--pin"])).toMatchObject({ exitCode: 0, summary: { disagreed: 2, pinned: 2 } });
    const pinned = { "Game.Tests": ["Game.FeudTests.Starts", "Game.PlainTests.Adds"] };
    const written = JSON.parse(readFileSync(baseline, "utf8"));
    expect(written.pinned).toEqual(pinned);

    const headless = await reportOf(["--headless", project]);
    expect(headless).toMatchObject({ outcome: "passed", problems: [], summary: { needsEditor: 8 } });
    const routed = await reportOf(["--class", "PlainTests", project], { env: unity.env });
    expect(routed.tests).toMatchObject([{ status: "failed", ranIn: "editor" }]);
    await reportOf(["--headless", "--update-baseline", project]);
    expect(JSON.parse(readFileSync(baseline, "utf8"))).toEqual(written);
    expect(await parity(results)).toMatchObject({ exitCode: 0, disagreements: [{ pinned: true }, { pinned: true }] });
  });

  test("what only one side has is counted and named, and is no agreement", async () => {
    const file = await resultsFile(installed({ "PlainTests.Adds": null, "InDllTests.Hidden": {} }));
    const report = await parity(["--results", file, "--exclude", "Odd"]);
    expect(report.summary).toMatchObject({ compared: 7, disagreed: 0, onlyHeadless: 1 });
    expect(report.problems).toMatchObject([
      { code: "parity-only-headless", message: expect.stringContaining("Game.PlainTests.Adds") },
      { code: "parity-only-unity", message: expect.stringMatching(/: Game\.InDllTests\.Hidden\.$/) },
    ]);
  });

  test("a test must agree with every file, and a tear-down that fails only in Unity is a disagreement", async () => {
    const [good, bad] = [await resultsFile(installed()), await resultsFile(installed(differing))];
    const both = await parity(["--class", "PlainTests", "--results", good, "--results", bad]);
    expect(both).toMatchObject({ exitCode: 1, summary: { compared: 1, disagreed: 1 }, problems: [] });
    const messy = await resultsFile(installed({}, { failedTearDowns: { "Game.PlainTests": "left a mess" } }));
    expect(await parity(["--class", "PlainTests", "--results", messy])).toMatchObject({
      exitCode: 1,
      problems: [{ code: "parity-teardown", suite: "Game.PlainTests" }],
    });
  });

  test("nothing compared is no success", async () => {
    const foreign = await resultsFile(makeUnity({ tests: [{ name: "Other.Works" }] }));
    expect(await parity(["--results", foreign])).toMatchObject({ exitCode: 4, summary: { compared: 0 } });
    expect(await parity(["--results", await resultsFile(installed(), "PlayMode")])).toMatchObject({ exitCode: 2 });
    expect(await parity(["--class", "DiceTests"], installed())).toMatchObject({ exitCode: 4 });
  });

  test("a truncated results file is an error", async () => {
    const whole = readFileSync(await resultsFile(installed()), "utf8");
    const folder = makeFolder({ "cut.xml": whole.slice(0, whole.lastIndexOf("</test-suite>")) });
    const report = await parity(["--results", join(folder, "cut.xml")]);
    expect(report).toMatchObject({ exitCode: 6, problems: [{ code: "editor-results-invalid" }] });
  });

  test("an Editor that is absent or breaks is named", async () => {
    const absent = await parity(["--class", "PlainTests"]);
    expect(absent).toMatchObject({ exitCode: 5, problems: [{ hint: expect.stringContaining("--results") }] });
    const crashed = await parity(["--class", "PlainTests"], installed({}, { crashWhile: "testing" }));
    expect([crashed.exitCode, ...codesOf(crashed)]).toEqual([6, "editor-crash"]);
  });

  test("as a tool, it answers with the disagreements and pins them when asked", async () => {
    const results = await resultsFile(installed(differing));
    const call = async (input) => {
      const { stdout } = await playproof(["run-tool", "parity", project, "--input", JSON.stringify(input)]);
      return JSON.parse(stdout).structured.result;
    };
    expect(await call({ results, testClass: "PlainTests" })).toMatchObject({
      agrees: false,
      disagreements: ["Game.PlainTests.Adds: passed headless, failed in Unity. Mono rounds it down"],
    });
    expect(await call({ results, pin: true })).toMatchObject({ agrees: true, summary: { disagreed: 2, pinned: 2 } });
  });

  test("a filtered run does not start a baseline", async () => {
    expect(await parity(["--pin", "--class", "PlainTests"], installed(differing))).toMatchObject({ exitCode: 2 });
    expect(existsSync(baseline)).toBe(false);
  });
});
