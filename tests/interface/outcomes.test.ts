import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { checkout } from "../support/example.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { makeGame } from "./game.js";
import { codesOf, expectWhole, reportOf, withoutDotnet } from "./reports.js";

const stuck = `using NUnit.Framework;
public class StuckTests {
  [Test] public void A_Passes() { }
  [Test] public void B_Hangs() { System.IO.File.WriteAllText("hanging", ""); System.Threading.Thread.Sleep(-1); }
  [Test] public void C_Passes() { }
}`;

let project;
let whole;
const run = (line, options) => reportOf([...line.split(" "), project], options);

beforeAll(async () => {
  project = await compileAhead(makeGame({ "Assets/Tests/Stuck.cs": stuck }));
  whole = await run("--headless --exclude StuckTests");
});

test("the report has each kind of result, with its place in the project", () => {
  const named = (method) => whole.tests.find((each) => each.method === method);
  expect(whole).toMatchObject({
    outcome: "failed",
    exitCode: 1,
    summary: { total: 14, passed: 8, failed: 2, skipped: 2, inconclusive: 1, needsEditor: 1, notRun: 0 },
    unityVersion: "6000.0.40f1",
    dotnetVersion: expect.stringMatching(/^\d+\.\d+\.\d+/),
    project: { root: project },
  });
  expect(named("Repays")).toMatchObject({
    name: "Game.Faults.WrongTests.Repays",
    assembly: "Game.Tests",
    status: "failed",
    ranIn: "headless",
    durationMs: expect.any(Number),
    message: expect.stringMatching(/Expected: 0\s+But was: +1/),
    file: "Assets/Tests/Faults.cs",
    line: 5,
    source: "      Assert.AreEqual(0, 1);",
  });
  expect(named("Waits")).toMatchObject({ status: "skipped", label: "Ignored", message: "not yet" });
  expect(named("Shows").needs).toEqual({
    api: expect.stringContaining("GUIContent"),
    file: "Assets/Tests/Faults.cs",
    line: 16,
  });
  expect(named("Shows")).not.toHaveProperty("ranIn");
});

test.for([
  ["--class LoanTests", 0, "passed", []],
  ["--class LoanTests --class HudTests --headless", 0, "passed", []],
  ["--class LoanTests --class UnsureTests", 1, "failed", ["inconclusive"]],
  ["--class WrongTests --class HudTests", 1, "failed", ["editor-needed"]],
  ["--class HudTests --headless", 4, "no-tests", ["nothing-ran"]],
  ["--method Waits", 4, "no-tests", ["nothing-ran"]],
  ["--mode play --headless", 4, "no-tests", ["nothing-ran"]],
  ["--class LoanTests --class HudTests", 5, "incomplete", ["editor-needed"]],
  ["--deadline 1", 6, "broken", ["deadline"]],
])("%s exits %i", async ([line, exitCode, outcome, codes]) => {
  const report = await run(line);
  expect(report).toMatchObject({ exitCode, outcome });
  expect(codesOf(report)).toEqual(codes);
});

test("--timeout fails the test that overruns it, and the next one runs", async () => {
  const { tests } = await run("--method B_Hangs --method C_Passes --timeout 1500");
  expect(tests).toMatchObject([{ status: "failed", message: expect.stringContaining("1500") }, { status: "passed" }]);
});

test.skipIf(process.platform === "win32")(
  "Ctrl-C keeps the verdicts so far, and reports the rest as not run",
  async () => {
    const marker = join(project, "hanging");
    rmSync(marker, { force: true });
    const child = playproof(["test", "--class", "StuckTests", "--reporter", "json", project]);
    await vi.waitUntil(() => existsSync(marker), { timeout: 120_000 });
    child.kill("SIGINT");
    const { stdout, exitCode } = await child;
    const report = JSON.parse(stdout);
    expectWhole(report);
    expect(exitCode).toBe(6);
    expect(codesOf(report)).toEqual(["interrupted"]);
    expect(report.tests.map(({ status, label }) => label ?? status)).toEqual(["passed", "NotRun", "NotRun"]);
  },
);

test("a folder inside the project stands for it, and so does the current folder", async () => {
  const report = await reportOf(["--class", "GlobalTests"], { cwd: join(project, "Assets/Tests") });
  expect(report).toMatchObject({ outcome: "passed", project: { root: project } });
});

describe("a set-up fault exits 2, with a report and the fix on standard error", () => {
  async function refusal(args, options) {
    const file = join(makeFolder(), "report.json");
    const { stdout, stderr, exitCode } = await playproof(["test", "--reporter", `json=${file}`, ...args], options);
    const report = JSON.parse(readFileSync(file, "utf8"));
    expectWhole(report);
    expect({ exitCode, stdout, report }).toMatchObject({
      exitCode: 2,
      stdout: "",
      report: { outcome: "broken", exitCode: 2 },
    });
    expect(stderr).not.toMatch(/^\s+at /m);
    return stderr;
  }

  test.for([
    ["--clas Loan", "Did you mean --class?"],
    ["--mode both", "--mode: expected edit, play or all"],
    ["--timeout 5s", "--timeout: expected a whole number of milliseconds"],
    ["--deadline 0", "--deadline: expected a whole number of milliseconds"],
    ["--grep Accrues(", "--grep takes a regular expression"],
    ["--list --update-baseline", "--list runs nothing"],
    ["--reporter trx", "terminal, json, junit, nunit, github, html"],
    ["another", "Too many arguments"],
  ])("%s", async ([line, expected]) => {
    expect(await refusal([...line.split(" "), project])).toContain(expected);
  });

  test("a folder that is no project", async () => {
    const folder = makeFolder();
    expect(await refusal([folder])).toContain(folder);
  });

  test("no .NET", async () => {
    expect(await refusal([project], withoutDotnet)).toMatch(/dotnet-missing.*version 8 or later.*DOTNET_ROOT/s);
  });
});

test.for(["", "test", "run-tool", "doctor"])("playproof %s --help has an example", async (command) => {
  const { stdout, exitCode } = await playproof([command, "--help"].filter(Boolean));
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(new RegExp(`Examples?:\\n  playproof ${command}`));
});

test("no command, or a mistyped one, exits 2", async () => {
  expect(await playproof([])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Commands:") });
  expect(await playproof(["tset"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Did you mean test?"),
  });
});

test("the library gives the same reports, prints nothing and lets its caller exit", async () => {
  const script = `
    import * as playproof from "playproof";
    const project = process.argv[1];
    const calls = [{ project, class: ["WrongTests"] }, { project, clas: ["x"] }, { project, signal: AbortSignal.abort() }];
    const reports = await Promise.all(calls.map(playproof.runTests));
    console.log(JSON.stringify({ exports: Object.keys(playproof), reports }));`;
  const { stdout, stderr } = await execa(process.execPath, ["--input-type=module", "--eval", script, project], {
    cwd: checkout,
  });
  const { exports, reports } = JSON.parse(stdout);
  expect(stderr).toBe("");
  expect(exports).toEqual([
    "Game",
    "GameFailure",
    "differencesBetween",
    "playability",
    "randomBot",
    "runAudit",
    "runSmoke",
    "runTests",
    "scenario",
    "scriptedBot",
    "startGame",
  ]);
  reports.forEach(expectWhole);
  expect(reports.map(({ exitCode }) => exitCode)).toEqual([1, 2, 6]);
  expect(reports[0].tests.map(({ id }) => id)).toEqual(
    whole.tests.filter(({ status }) => status === "failed").map(({ id }) => id),
  );
});

test("a compile error exits 3, and the terminal points at it", async () => {
  writeFiles(project, { "Assets/Tests/Typo.cs": "class Typo {\r\n\tint Total() { return totl; }\r\n}" });
  expect(await run("--headless")).toMatchObject({
    outcome: "compile-error",
    exitCode: 3,
    problems: [{ code: "CS0103", file: "Assets/Tests/Typo.cs", line: 2, column: 23 }],
  });
  const { stdout } = await playproof(["test", project]);
  expect(stdout).toContain("Assets/Tests/Typo.cs:2:23: error CS0103");
  expect(stdout).toContain("  2 | int Total() { return totl; }\n    |                      ^");
});
