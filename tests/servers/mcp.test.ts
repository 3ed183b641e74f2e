import { basename, dirname } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { compileAhead } from "../support/compile-ahead.js";
import { copyExample, exampleSummary } from "../support/example.js";
import { makeFolder } from "../support/project.js";
import {
  collect,
  connect,
  connectRaw,
  forgetRuns,
  makeGate,
  makeGatedProject,
  patiently,
  quickCall,
  runTool,
  slowCall,
  start,
} from "./servers.js";

const project = makeGatedProject();
const unhurried = ["--wait", "150000"];
beforeEach(() => forgetRuns(project));

test("the official client runs the example's tests, and is told what the rest need", async () => {
  const example = await compileAhead(copyExample());
  const mcp = await connect([basename(example), ...unhurried], { cwd: dirname(example) });
  const { total, passed, needsEditor } = exampleSummary;
  expect(await mcp.result("tests-run", {})).toMatchObject({
    Summary: { Status: "Unknown", TotalTests: total, PassedTests: passed, NeedsEditorTests: needsEditor },
    Hint: expect.stringContaining("Editor"),
  });
});

test.for([
  ["2025", "legacy"],
  ["2026", { pin: "2026-07-28" }],
])("outside a project it lists its tools to a client of %s, and a call says what is wrong", async ([, mode]) => {
  const mcp = await connect([], { cwd: makeFolder(), versionNegotiation: { mode } });
  expect(mcp.tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["tests-run", "tests-result", "parity", "doctor"]),
  );
  expect(mcp.tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).not.toContain(
    "tests-run",
  );
  expect(JSON.stringify(mcp.tools).length).toBeLessThan(17_000);
  for (const name of ["tests-run", "tests-result"]) {
    expect(await mcp.error(name)).toMatch(/is not a Unity project.*"playproof mcp <project>"/s);
  }
});

test("arguments are read as run-tool reads them, and failed tests are no error", async () => {
  const mcp = await connect([project, ...unhurried]);
  const result = await mcp.result("tests-run", { TESTCLASS: "QuickTests", testmode: "editmode", logType: "" });
  expect(result.Summary).toMatchObject({ Status: "Failed", PassedTests: 1, FailedTests: 1 });
  expect(await mcp.error("tests-run", { testClas: "A" })).toContain('Did you mean "testClass"?');
  expect(await mcp.error("tests-run", { includeLogs: 3 })).toMatch(/^Argument "includeLogs"/);
  expect((await mcp.error("tests-run", { ["警".repeat(100_000)]: 1 })).length).toBeLessThan(10_000);
  await expect(mcp.call("test-run", {})).rejects.toThrow('Did you mean "tests-run"?');

  expect((await mcp.result("doctor")).ready).toBe(true);
  expect(await mcp.result("tests-result")).toMatchObject({ RunId: result.RunId, Summary: result.Summary });
});

test("a slow run answers Processing, which has nothing that reads as a pass, and is then collected", async () => {
  const gate = makeGate();
  const mcp = await connect([project, "--wait", "300"], gate);
  const { RunId, ...processing } = await mcp.result("tests-run", slowCall);
  expect(processing).toEqual({
    Status: "Processing",
    Progress: expect.any(String),
    Hint: expect.stringContaining(`tests-result with {"runId":"${RunId}"}`),
  });
  await gate.reached();
  await expect
    .poll(() => mcp.result("tests-result", { runId: RunId }), patiently)
    .toMatchObject({ Status: "Processing", Progress: "[1/2] 1 passed  GateTests.Waits" });
  gate.open();
  expect(await collect(mcp, { runId: RunId })).toMatchObject({ RunId, Summary: { Status: "Passed", TotalTests: 2 } });
});

test("progress rises and names the run, and the user's cancel ends the run", async () => {
  const gate = makeGate();
  const mcp = await connect([project, ...unhurried], gate);
  const user = new AbortController();
  const notes = [];
  const call = mcp.call("tests-run", slowCall, { signal: user.signal, onprogress: (note) => notes.push(note) });
  await gate.reached();
  await expect.poll(() => notes.at(-1).message, patiently).toMatch(/^Run \S+: \[1\/2\]/);
  user.abort("The user pressed Escape.");
  await expect(call).rejects.toThrow();
  expect(notes.length).toBeGreaterThan(1);
  expect(notes.map(({ progress }) => progress)).toEqual(notes.map((_, index) => index + 1));
  expect(await mcp.error("tests-result")).toContain("The run was cancelled.");
  await gate.expectDeserted();
});

test("a call that was cut off does not make the agent rerun tests that did run", async () => {
  const gate = makeGate();
  const mcp = await connect([project, ...unhurried], gate);
  await expect(mcp.call("tests-run", slowCall, { timeout: 200 })).rejects.toThrow(/timed out/);
  await gate.reached();
  gate.open();
  const result = await mcp.result("tests-result");
  expect(result).toMatchObject({ Summary: { Status: "Passed" }, Run: expect.stringContaining('"GateTests"') });
  await mcp.client.close();

  const next = await connect([project]);
  const same = { RunId: result.RunId, Summary: result.Summary, ReportPath: result.ReportPath };
  expect(await next.result("tests-result", { runId: result.RunId })).toMatchObject(same);
  expect((await runTool("tests-result", project)).structured.result).toMatchObject(same);
  expect(gate.workers()).toHaveLength(1);
});

test.for([
  ["its input closes", (child) => child.stdin.end()],
  ...(process.platform === "win32" ? [] : [["it is told to terminate", (child) => child.kill("SIGTERM")]]),
])("when %s, the server ends its run, keeps the reason and exits", async ([, leave]) => {
  const gate = makeGate();
  const { child, call } = connectRaw([project, ...unhurried], gate);
  call(1, "tests-run", slowCall);
  await gate.reached();
  leave(child);
  expect(await child).toMatchObject({ exitCode: 0, stderr: "" });
  await gate.expectDeserted();
  expect((await runTool("tests-result", project)).error).toMatch(/server stopped before the run ended.*Full report/s);
});

test("a line that is not JSON-RPC does not stop the server, whose output holds only messages", async () => {
  const { child, call, lineOf } = connectRaw([project, ...unhurried]);
  child.stdin.write('oops\r\n{"jsonrpc":"1"}\n');
  call(1, "tests-run", quickCall);
  expect(JSON.parse(await lineOf(1)).result.structuredContent.result.Summary.TotalTests).toBe(2);
  child.stdin.end();
  const { stdout } = await child;
  expect(stdout.split("\n").map((line) => JSON.parse(line).id)).toEqual([0, 1]);
});

test("a bad --wait is refused on standard error", async () => {
  expect(await start(["mcp", "--wait", "45s"])).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("--wait: expected a whole number of milliseconds"),
  });
});
