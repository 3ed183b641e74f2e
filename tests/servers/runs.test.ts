import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { callAsRun, ownRunsEnded } from "../../dist/node/operations/runs/runs.js";
import { callTool } from "../../dist/node/operations/tools.js";
import { usageError } from "../../dist/node/shared/failure.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import {
  collect,
  connect,
  forgetRuns,
  makeGate,
  makeGatedProject,
  ownHome,
  runsFolder,
  runTool,
  slowCall,
} from "./servers.js";

for (const [name, value] of Object.entries(ownHome)) vi.stubEnv(name, value);

describe("between processes", () => {
  const project = makeGatedProject();
  const hasty = [project, "--wait", "200"];
  beforeAll(() => compileAhead(project));
  beforeEach(() => forgetRuns(project));

  test("a second caller does not overwrite the first caller's run id, or start a second run", async () => {
    const gate = makeGate();
    const [first, second] = await Promise.all([connect(hasty, gate), connect(hasty, gate)]);
    const { RunId } = await first.result("tests-run", slowCall);
    await gate.reached();
    const respelled = { TESTCLASS: "GateTests", testMode: "editmode", testMethod: "" };
    for (const mcp of [first, second]) {
      expect(await mcp.result("tests-run", respelled)).toMatchObject({ Status: "Processing", RunId });
    }
    gate.open();
    for (const mcp of [first, second]) expect(await collect(mcp)).toMatchObject({ RunId, Summary: { PassedTests: 2 } });
    expect(gate.workers()).toHaveLength(1);
  });

  test("another process can cancel a run", async () => {
    const gate = makeGate();
    const running = runTool("tests-run", project, slowCall, gate);
    await gate.reached();
    const peek = await runTool("tests-result", project, { wait: false });
    expect(peek).toMatchObject({ status: "processing", structured: { result: { Status: "Processing" } } });
    const cancelled = await runTool("tests-result", project, { runId: peek.structured.result.RunId, cancel: true });
    for (const { error } of [cancelled, await running]) expect(error).toContain("The run was cancelled.");
    await gate.expectDeserted();
  });

  test("a run whose server was killed does not stay running, or block later runs", async () => {
    const gate = makeGate();
    const [killed, next] = await Promise.all([connect(hasty, gate), connect(hasty, gate)]);
    const { RunId } = await killed.result("tests-run", slowCall);
    await gate.reached();
    process.kill(killed.pid, "SIGKILL");
    await gate.expectDeserted();
    gate.open();
    expect((await next.result("tests-run", slowCall)).RunId).not.toBe(RunId);
    expect((await collect(next)).Summary.Status).toBe("Passed");
    expect((await collect(next, { runId: RunId })).content[0].text).toMatch(/was killed.*Call tests-run again/s);
  });
});

/** Any slow operation is a run. This one ends when it is told to. */
function slowOperation() {
  const calls = [];
  const operation = {
    name: "slow",
    input: z.object({ each: z.int().default(0) }),
    handler: (_, context) =>
      new Promise((resolve, reject) => {
        calls.push({ context, finish: (result) => resolve({ result }), fail: reject });
        context.signal.addEventListener("abort", () => reject(context.signal.reason));
      }),
  };
  const begin = async (project, each = 0) => (await callAsRun(operation, { each }, { project, waitMs: 0 })).result;
  async function finishAll(result = {}) {
    for (const { finish } of calls) finish(result);
    await ownRunsEnded();
  }
  return { calls, begin, finishAll };
}

const resultOf = async (project, input = {}) => (await callTool("tests-result", input, { project })).result;

test("any operation can answer Processing, and knows its run's id", async () => {
  const project = makeProject({});
  const { calls, begin, finishAll } = slowOperation();
  const { Status, RunId } = await begin(project, 3);
  expect([Status, calls[0].context.runId]).toEqual(["Processing", RunId]);
  await finishAll({ Agree: 4 });
  expect(await resultOf(project)).toEqual({
    Agree: 4,
    RunId,
    Run: expect.stringMatching(/^slow \{"each":3\}, started/),
  });
});

test("an error is kept too, and cancelling a run that has ended changes nothing", async () => {
  const project = makeProject({});
  const { calls, begin } = slowOperation();
  await begin(project);
  calls[0].fail(usageError("No tests found.", "Look again."));
  await ownRunsEnded();
  const failure = await resultOf(project, { cancel: true }).catch((error) => error);
  expect(failure.problems[0]).toEqual({ code: "usage", message: "No tests found.", hint: "Look again." });
});

test.for([
  ["a script is edited", (project) => writeFiles(project, { "Assets/Sim/Loan.cs": "class Loan { int due; }" })],
  ["a script is deleted", (project) => rmSync(join(project, "Assets/Sim/Loan.cs"))],
  ["an asset is added", (project) => writeFiles(project, { "Assets/Data/rates.json": "[]" })],
  ["a local package is edited", (_, library) => writeFiles(library, { "Rates.cs": "class Rates { int low; }" })],
])("a retry does not get the verdict on older code after %s", async ([, edit]) => {
  const library = makeFolder({
    "package.json": { name: "com.example.rates", version: "1.0.0" },
    "Rates.asmdef": { name: "Rates" },
    "Rates.cs": "class Rates { }",
  });
  const project = makeProject({
    "Assets/Sim/Loan.cs": "class Loan { }",
    "Packages/manifest.json": { dependencies: { "com.example.rates": `file:${library}` } },
  });
  // File times are coarser than the clock.
  const tick = () => new Promise((resolve) => setTimeout(resolve, 30));
  const { calls, begin, finishAll } = slowOperation();
  await tick();
  const { RunId } = await begin(project);
  expect((await begin(project)).RunId).toBe(RunId);
  await tick();
  edit(project, library);
  await expect(begin(project)).rejects.toThrow(
    `Cannot run tests: another test run is already in progress. The project has changed since run ${RunId}`,
  );
  await expect(resultOf(project, { cancel: true })).rejects.toThrow("cancelled");
  expect((await begin(project)).RunId).not.toBe(RunId);
  expect(calls).toHaveLength(2);
  await finishAll();
});

test("different calls run side by side, up to a limit that names them", async () => {
  const project = makeProject({});
  const { begin, finishAll } = slowOperation();
  const runs = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((each) => begin(project, each)));
  await expect(begin(project, 9)).rejects.toThrow(runs.map(({ RunId }) => RunId).join(", "));
  await finishAll();
});

test("a run whose file cannot be written still ends, and its own process can collect it", async () => {
  const project = makeProject({ "Library/Playproof/runs": "a file in the way" });
  const { begin, finishAll } = slowOperation();
  const { RunId } = await begin(project);
  await finishAll({ Agree: 1 });
  expect(await resultOf(project)).toMatchObject({ RunId, Agree: 1 });
});

describe("kept runs", () => {
  const idOf = (index) => `20260101T000000${String(index).padStart(3, "0")}Z-0123abcd`;
  const longAgo = "2026-01-01T00:00:00.000Z";
  const ending = { output: { result: { Agree: 1 } } };
  const kept = (index, fields) => ({
    version: 1,
    id: idOf(index),
    tool: "slow",
    arguments: {},
    key: "",
    pid: process.pid,
    startedAt: longAgo,
    heartbeatAt: longAgo,
    progress: "",
    ...fields,
  });
  const projectWith = (...runs) =>
    makeProject(Object.fromEntries(runs.map((run, index) => [`Library/Playproof/runs/${idOf(index)}.json`, run])));

  test("a silent run is lost even if its pid is in use, but a result is never lost to a stale lease", async () => {
    const project = projectWith(kept(0), kept(1, { ending }));
    await expect(resultOf(project, { runId: idOf(0) })).rejects.toThrow("has no result");
    expect(await resultOf(project, { runId: ` ${idOf(1).toLowerCase()}\r\n` })).toMatchObject({ Agree: 1 });
  });

  test.for([
    ["newer", kept(1, { version: 2, ending }), /has version 2, and this Playproof reads version 1/],
    ["cut short", JSON.stringify(kept(1, { ending })).slice(0, -5), /is damaged/],
    ["another run's", kept(0, { ending }), /is damaged/],
  ])("if the latest file is %s, that is an error and not the run before it", async ([, content, expected]) => {
    await expect(resultOf(projectWith(kept(0, { ending }), content))).rejects.toThrow(expected);
  });

  test("a run id is never a path", async () => {
    const project = projectWith(kept(0, { ending }));
    writeFiles(project, { "Library/Playproof/other.json": kept(0, { id: "../other" }) });
    for (const runId of ["../other", join(runsFolder(project), idOf(0)), `${idOf(0)}.json`, "\0"]) {
      await expect(resultOf(project, { runId, cancel: true })).rejects.toThrow("This project has no run");
    }
    expect(existsSync(join(project, "Library/Playproof/other.cancel"))).toBe(false);
    await expect(resultOf(makeProject({}))).rejects.toThrow("This project has no runs.");
  });

  test("the oldest are pruned, but never a live one or a file that is not a run", async () => {
    const live = kept(0, { heartbeatAt: new Date().toISOString() });
    const ended = Array.from({ length: 25 }, (_, index) => kept(index + 1, { ending }));
    const project = projectWith(live, ...ended);
    const folder = runsFolder(project);
    writeFiles(folder, { "notes.json": "mine", [`${idOf(1)}.cancel`]: "" });
    for (const [index, { id }] of ended.entries()) utimesSync(join(folder, `${id}.json`), index, index);
    const { begin, finishAll } = slowOperation();
    const { RunId } = await begin(project);
    await finishAll();
    const expected = [live.id, ...ended.slice(-19).map(({ id }) => id), RunId, "notes"];
    expect(readdirSync(folder).sort()).toEqual(expected.map((name) => `${name}.json`));
    expect(JSON.parse(readFileSync(join(folder, `${RunId}.json`), "utf8"))).toMatchObject({ version: 1, id: RunId });
  });
});
