import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { writeFiles } from "../support/project.js";
import { makeGame, testAssembly } from "./game.js";
import { codesOf, reportOf } from "./reports.js";

let project;
let all;
const list = (line) => reportOf(["--list", ...line.split(" "), project]);
const shortNames = ({ tests }) => tests.map(({ name }) => name.split(".").slice(-2).join(".")).sort();

beforeAll(async () => {
  project = await compileAhead(makeGame());
  all = await list("--mode all");
});

describe("--list", () => {
  test("names every test and runs none", () => {
    expect(all).toMatchObject({ outcome: "listed", exitCode: 0, summary: { total: 15, passed: 0, failed: 0 } });
    expect(all.tests.filter((each) => each.ranIn)).toEqual([]);
    expect(all.tests.find(({ mode }) => mode === "play")).toMatchObject({
      name: "Game.Play.SceneTests.Loads",
      status: "needs-editor",
      file: "Assets/Play/Scene.cs",
      line: 3,
    });
  });

  test("prints one test a line, under its assembly", async () => {
    const { stdout } = await playproof(["test", "--list", "--mode", "all", "--grep", "Later|Scene", project]);
    expect(stdout).toContain("Game.Play (Play Mode)\n  Game.Play.SceneTests.Loads  [Needs the Unity Editor: Play Mode");
    expect(stdout).toContain("  Game.Faults.LaterTests.OnRequest  [Explicit]\n  Game.Faults.LaterTests.Waits\n");
    expect(stdout).toContain("Listed 3 tests");
  });
});

test("a test keeps its id in a filtered run, even when it shares its name", async () => {
  const idsOf = ({ tests }) => tests.filter(({ method }) => method === "Twins").map(({ id }) => id);
  const ids = ["Game.Tests:Game.Bank.LoanTests.Twin", "Game.Tests:Game.Bank.LoanTests.Twin#2"];
  expect(idsOf(all)).toEqual(ids);
  expect(idsOf(await reportOf(["--method", "Twins", project]))).toEqual(ids);
});

test.for([
  ["--assembly game.tests --method Opens", "BranchTests.Opens GlobalTests.Opens LedgerTests.Opens LoanTests.Opens"],
  ["--namespace Game.Bank --method Opens", "LedgerTests.Opens LoanTests.Opens"],
  ["--class GlobalTests --class Game.Banking.BranchTests", "BranchTests.Opens GlobalTests.Opens"],
  ["--method Game.Bank.LoanTests.Accrues(2) --method HudTests.Shows", "HudTests.Shows LoanTests.Accrues(2)"],
  ["--category Maths --category Slow --grep [1s]\\)?$", "LedgerTests.Opens LoanTests.Accrues(1)"],
  ["--method Opens --exclude Slow --exclude LoanTests", "BranchTests.Opens GlobalTests.Opens"],
  ["--mode play", "SceneTests.Loads"],
])("%s selects %s", async ([line, expected]) => {
  const report = await list(line);
  expect(shortNames(report)).toEqual(expected.split(" "));
  expect(report.problems).toEqual([]);
});

test("an explicit test runs only when a filter selects it and nothing is excluded", async () => {
  const status = async (...args) => (await reportOf(["--method", "OnRequest", ...args, project])).tests[0].status;
  expect(await status()).toBe("passed");
  expect(await status("--exclude", "Slow")).toBe("skipped");
});

test("a value that matches nothing is a warning beside one that does", async () => {
  const report = await list("--class GlobalTests --class LoanTest --exclude Slwo");
  expect(report.exitCode).toBe(0);
  expect(report.problems).toMatchObject([
    { code: "filter-unmatched", severity: "warning", hint: 'Did you mean "LoanTests"?' },
    { code: "filter-unmatched", severity: "warning", hint: 'Did you mean "Slow"?' },
  ]);
});

describe("a run with no tests names the cause", () => {
  async function cause(...args) {
    const report = await reportOf([...args, await compileAhead(project)]);
    expect(report).toMatchObject({ outcome: "no-tests", exitCode: 4 });
    expect(codesOf(report)).toEqual(["no-tests"]);
    return `${report.problems[0].message} ${report.problems[0].hint}`;
  }

  test.for([
    ["--class loantest", 'Did you mean "LoanTests"?'],
    ["--assembly Game.Test", 'Did you mean "Game.Tests"?'],
    ["--class Game.Bank", 'Did you mean --namespace "Game.Bank"?'],
    ["--grep Accrues(1)", 'Did you mean --method "Game.Bank.LoanTests.Accrues(1)"?'],
    ["--class LoanTests --category Slow", "no test matches --class and --category at once"],
    ["--class LedgerTests --exclude Slow", "--exclude removed every test"],
    ["--class SceneTests", "only Play Mode tests"],
  ])("%s: %s", async ([line, expected]) => {
    expect(await cause(...line.split(" "))).toContain(expected);
  });

  test("as the project loses its tests", async () => {
    rmSync(join(project, "Assets/Tests"), { recursive: true });
    expect(await cause()).toContain("only Play Mode tests to select (1 test in Game.Play)");

    rmSync(join(project, "Assets/Play"), { recursive: true });
    expect(await cause()).toContain("the project has no test assembly");

    writeFiles(project, {
      "Packages/manifest.json": {
        dependencies: { "com.unity.test-framework": "1.4.6", "com.acme.dice": "file:../Dice" },
      },
      "Dice/package.json": { name: "com.acme.dice", version: "1.0.0" },
      "Dice/Tests/Dice.Tests.asmdef": testAssembly("Dice.Tests"),
      "Dice/Tests/Rolls.cs": "public class Rolls { [NUnit.Framework.Test] public void Six() { } }",
    });
    expect(await cause()).toMatch(/com\.acme\.dice are left out.*"testables" in Packages\/manifest\.json/);
  });
});
