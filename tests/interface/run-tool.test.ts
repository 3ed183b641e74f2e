import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { timeSpan } from "../../src/operations/tests-run-reply.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { makeGame } from "./game.js";
import { expectWhole, withoutDotnet } from "./reports.js";

const flood = `public class FloodTests {
  [NUnit.Framework.Test] public void Fails([NUnit.Framework.Range(1, 60)] int each) {
    UnityEngine.Debug.LogWarning(new string('警', 2000));
    NUnit.Framework.Assert.Fail(new string('é', 3000));
  }
}`;

let project;
let whole;
const runTool = (args, options) => playproof(["run-tool", "tests-run", ...args], options);

function resultOf({ stdout, exitCode }) {
  const body = JSON.parse(stdout);
  expect({ exitCode, body }).toMatchObject({ exitCode: 0, body: { status: "success" } });
  return body.structured.result;
}

function errorOf({ stdout, exitCode }) {
  const body = JSON.parse(stdout);
  expect({ exitCode, keys: Object.keys(body) }).toEqual({ exitCode: 1, keys: ["error"] });
  return body.error;
}

const call = async (input) => resultOf(await runTool([project, "--input", JSON.stringify(input)]));

beforeAll(async () => {
  project = await compileAhead(makeGame({ "Assets/Tests/Flood.cs": flood }));
  whole = await call({ testNamespace: "Game" });
});

test("failed tests are a successful call, which lists what did not pass", () => {
  expect(whole.Summary).toMatchObject({
    Status: "Failed",
    TotalTests: 13,
    PassedTests: 8,
    FailedTests: 2,
    SkippedTests: 3,
    NeedsEditorTests: 1,
  });
  expect(whole.Results.map(({ Name, Status }) => `${Name.split(".").at(-1)} ${Status}`)).toEqual([
    "Repays Failed",
    "Throws Failed",
    "Wonders Skipped",
    "Shows Skipped",
    "Waits Skipped",
  ]);
  expect(whole.Results[0]).toEqual({
    Name: "Game.Faults.WrongTests.Repays",
    RanIn: "headless",
    Status: "Failed",
    Duration: expect.stringMatching(/^00:00:\d\d(\.\d{7})?$/),
    Message: expect.stringContaining("Expected: 0"),
    Location: "Assets/Tests/Faults.cs:5",
  });
  expect(whole).not.toHaveProperty("Logs");
});

test("names and enum values come in any case, and an empty string or null is unset", async () => {
  const input = {
    TESTMODE: "editmode",
    testassembly: "GAME.TESTS",
    testMethod: "Game.Bank.LoanTests.Accrues",
    testClass: "",
    testNamespace: null,
  };
  expect(await call(input)).toMatchObject({ Summary: { Status: "Passed", TotalTests: 2 }, Results: [] });
});

test("the status is Unknown while a test needs the Editor", async () => {
  expect((await call({ exclude: ["WrongTests", "FloodTests"] })).Summary).toMatchObject({
    Status: "Unknown",
    PassedTests: 8,
  });
  expect(await call({ testMode: "PlayMode" })).toMatchObject({
    Summary: { Status: "Unknown", TotalTests: 1, SkippedTests: 1 },
    Results: [{ Status: "Skipped", Message: expect.stringContaining("Needs the Unity Editor") }],
  });
});

test("the switches add and remove detail", async () => {
  const logging = { testMethod: "Game.Bank.LoanTests.Opens", includeLogs: true, includePassingTests: true };
  const error = {
    Condition: "low funds",
    Type: "Error",
    LogLevel: 4,
    Timestamp: expect.stringMatching(/^\d{4}-.*T/),
  };
  const usual = await call(logging);
  expect(usual.Results).toMatchObject([{ Status: "Passed" }]);
  expect(usual.Logs).toEqual([error]);
  expect((await call({ ...logging, logType: "log", includeLogsStacktrace: true })).Logs).toMatchObject([
    { Condition: "opened", LogLevel: 1 },
    { ...error, StackTrace: expect.stringContaining("Opens") },
  ]);
  const [thrown] = (await call({ testMethod: "Throws", includeMessages: false, includeStacktrace: true })).Results;
  expect(thrown.StackTrace).toContain("WrongTests.Throws");
  expect(thrown).not.toHaveProperty("Message");
});

test("a large reply is cut to size, with exact counts and the path of the full report", async () => {
  const run = await runTool([project, "--input", '{"testClass":"FloodTests","includeLogs":true}']);
  const { Summary, Results, Logs, Omitted, ReportPath } = resultOf(run);
  expect(Buffer.byteLength(run.stdout)).toBeLessThan(30_000);
  expect(Summary.FailedTests).toBe(60);
  expect([Results.length + Omitted.Results, Logs.length + Omitted.Logs]).toEqual([60, 60]);
  expect(Math.min(Results.length, Logs.length)).toBeGreaterThan(0);
  const report = JSON.parse(readFileSync(ReportPath, "utf8"));
  expectWhole(report);
  expect(report.tests[59].message).toHaveLength(3000);
});

test("--input-file wins over --input, and - is standard input", async () => {
  const input = '\uFEFF{\r\n"testClass": "GlobalTests"\r\n}';
  const file = join(makeFolder({ "input.json": input }), "input.json");
  const fromFile = await runTool(["--path", project, "--input", "{}", "--input-file", file, "--raw"]);
  const fromStdin = await runTool(["--input-file", "-", "--verbose"], { input, cwd: project });
  expect([fromFile, fromStdin].map((run) => resultOf(run).Summary.TotalTests)).toEqual([1, 1]);
  expect([fromFile, fromStdin].map(({ stdout }) => stdout.includes("\n"))).toEqual([false, true]);
  expect(fromStdin.stderr).toContain('passed "GlobalTests.Opens"');
});

describe("a call that fails exits 1 with an error body", () => {
  test.for([
    ['--input {"testClas":"A"}', /^Unknown argument "testClas"\. Did you mean "testClass"\?/],
    ['--input {"testMode":"Edit"}', /"testMode".*EditMode/],
    ['--input {"testClass":"LoanTest"}', /^No tests found: testClass "LoanTest".*Did you mean "LoanTests"/],
    ["--input {testClass:A}", /not valid JSON.*--input-file/],
    ["--input []", /must be a JSON object/],
    ["--input-file -", /no arguments in standard input/],
    ["--input-file absent.json", /Cannot read absent\.json/],
    ["--timeout 1", /deadline of 1 ms/],
    ["--rwa", /Unknown option/],
  ])("%s", async ([line, expected]) => {
    expect(errorOf(await runTool([project, ...line.split(" ")], { input: "" }))).toMatch(expected);
  });

  test("an unknown tool", async () => {
    expect(errorOf(await playproof(["run-tool", "test-run"]))).toContain('Did you mean "tests-run"?');
  });

  test("no .NET", async () => {
    expect(errorOf(await runTool([project], withoutDotnet))).toContain("needs the .NET runtime");
  });

  test("a compile error", async () => {
    writeFiles(project, { "Assets/Tests/Typo.cs": "class Typo {" });
    expect(errorOf(await runTool([project]))).toMatch(
      /^Cannot run tests: Unity project has compilation errors\.\nAssets\/Tests\/Typo\.cs:1:13: CS1513/,
    );
  });
});

test("durations are written as .NET writes them", () => {
  expect([0, 2000, 1.5, 90_061_001].map(timeSpan)).toEqual([
    "00:00:00",
    "00:00:02",
    "00:00:00.0015000",
    "1.01:01:01.0010000",
  ]);
});
