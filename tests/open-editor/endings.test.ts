import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { announcementPath, attach, everything, open, run, runtimes } from "./client.js";

const waits = { name: "A.Waits", waits: true };
const hasStarted = ({ ran }) => ran.includes("A.Waits");

/** Starts a job, and stops reading its events once the waiting test runs. */
async function startAndIgnore(client, job = everything) {
  const events = client.run(job)[Symbol.asyncIterator]();
  while ((await events.next()).value.name !== "A.Waits");
  return events;
}

test("a run that Unity does not see through ends with its cause, and the next one runs", async () => {
  const { root, unity, client } = await open({});
  const clean = { neverCallsBack: false, runnerError: null, fixtures: [], tests: ["A.Passes"] };
  for (const [faults, code, text] of [
    [{ neverCallsBack: true }, "editor-no-results", "without a word"],
    [{ runnerError: "A prebuild set-up threw" }, "editor-run-error", "A prebuild set-up threw"],
    [{ tests: [{ name: "A.Lost", neverFinishes: true }] }, "editor-no-results", "no result for A.Lost"],
    [{ fixtures: [{ name: "A", state: "Failed:Cancelled" }] }, "editor-cancelled", "cancelled in the Editor"],
    [{ fixtures: [{ name: "A", state: "Failed(Child)", unnamedFailures: 2 }] }, "editor-no-results", "2 failures"],
    [{ fixtures: [{ name: "A", state: "Failed(Child)" }] }, "editor-no-results", "1 failure"],
    [{ tests: [{ name: "A.Cleans", deletes: [dirname(announcementPath(root))] }] }, "editor-no-results", "deleted"],
  ]) {
    await unity.set({ ...clean, ...faults });
    expect((await run(client)).problem).toMatchObject({ code, message: expect.stringContaining(text) });
    await unity.until(({ running }) => !running);
  }
  await unity.set(clean);
  expect(await run(client)).toMatchObject({ verdicts: ["A.Passes passed"], error: undefined });
});

test("a pass that the final tree contradicts is an error, and a failure is never taken back", async () => {
  const { client } = await open({
    tests: [
      { name: "A.Sours", finalState: "Failed", message: "late" },
      { name: "A.Sweetens", status: "failed", finalState: "Passed" },
      { name: "A.Novel", state: "Warning" },
    ],
  });
  const { events, verdicts } = await run(client);
  expect(verdicts).toEqual(["A.Sours passed", "A.Sweetens failed", "A.Novel failed"]);
  expect(events.flatMap(({ problem }) => problem ?? [])).toMatchObject([
    { code: "editor-results-differ", message: "Unity reported A.Sours as passed, and then as failed: late" },
  ]);
});

test("cases of two fixtures with one name share Unity's unique name, and are both reported", async () => {
  const twin = { name: "A(System.Int32[]).Adds", fixture: "A(System.Int32[])", method: "Adds", key: "same" };
  const { client } = await open({ tests: [twin, twin] });
  expect((await run(client)).results).toMatchObject([{ className: twin.fixture }, { className: twin.fixture }]);
});

test("an error log in a one-time tear-down, which Unity blames on the set-up, fails the suite", async () => {
  const { client } = await open({ tests: ["A.B"], fixtures: [{ name: "A", state: "Failed(SetUp)", message: "log" }] });
  expect((await run(client)).events.at(-1)).toEqual({ type: "suite-failed", name: "A", message: "log" });
});

test("logs and messages are capped, and logs stay with their test", async () => {
  const { client } = await open({
    tests: [
      { name: "A.Many", logs: Array(250).fill("again") },
      { name: "A.Long", logs: Array(9).fill("x".repeat(20_000)), message: `${"y".repeat(16_383)}😀` },
      "A.Quiet",
    ],
  });
  const [many, long, quiet] = (await run(client)).results.map(({ verdict }) => verdict);
  expect([many.logs.length, many.logs.at(-1).message]).toEqual([201, "… (50 more logs)"]);
  expect([long.logs.length, long.logs.at(-1).message]).toEqual([5, "… (5 more logs)"]);
  expect(long.message).toBe(`${"y".repeat(16_383)}… (cut short)`);
  expect(quiet.logs).toBeUndefined();
});

test.for([
  ["cancels it", { action: "cancel" }, "editor-cancelled"],
  ["starts another, whose callbacks cannot be told from ours", { userRun: true, released: true }, "editor-busy"],
])("a run ends by name when the user %s", async ([, change, code]) => {
  const { unity, client } = await open({ tests: ["A.First", waits, "A.Last"] });
  const running = run(client);
  await unity.until(hasStarted);
  await unity.set(change);
  await unity.until(({ running }) => !running);
  await unity.set({ userRun: false });
  expect(await running).toMatchObject({ verdicts: ["A.First passed"], problem: { code } });
});

describe.for(runtimes)(
  "on %s, a job stays running after its client has gone and blocks later runs (report 7)",
  (runtime) => {
    test("not when the client falls silent, even across reloads", async () => {
      const { root, unity, client } = await open({ runtime, tests: [waits] });
      const events = await startAndIgnore(client);
      await unity.set({ clockAheadMs: 20_000, action: "reload" });
      await unity.until(({ reloads }) => reloads === 1);
      expect((await unity.state()).running).toBe(true);
      const next = (await attach(root)).prepare();
      await unity.set({ clockAheadMs: 31_000 });
      await next;
      await expect(events.next()).rejects.toMatchObject({ problems: [{ code: "editor-cancelled" }] });
      expect(unity.editorPrefs()).toEqual({});
    });
  },
);

describe("close", () => {
  test("says that tests may still run when the user's cancel left their Play Mode on", async () => {
    const { unity, client } = await open({ tests: [{ name: "A.Waits", waits: true }] });
    const running = run(client);
    await unity.until(({ ran }) => ran.length > 0);
    await unity.set({ playing: true, action: "cancel" });
    expect((await running).problem.code).toBe("editor-cancelled");
    expect(await client.close()).toEqual({ testsMayStillRun: true });
  });

  test.for([
    [0, { ranNothing: true }],
    [1, { developerPlays: true }],
  ])("says that the saves may be the developer's when they press Play after %i jobs", async ([jobs, ending]) => {
    const { unity, client } = await open({ tests: ["A.B"] });
    if (jobs > 0) await run(client);
    await unity.set({ playing: true });
    expect((await run(client)).problem.code).toBe("editor-playing");
    expect(await client.close()).toEqual({ testsMayStillRun: false, ...ending });
  });

  test("stops the tests after an abort", async () => {
    const abort = new AbortController();
    const { unity, client } = await open({ tests: [waits, "A.Last"] }, { signal: abort.signal });
    const running = run(client);
    await unity.until(hasStarted);
    abort.abort(new Error("stop"));
    expect((await running).error.message).toBe("stop");
    expect(await client.close()).toEqual({ testsMayStillRun: false });
    expect(await unity.state()).toMatchObject({ running: false, ran: ["A.Waits"] });
    await client.livePrefs.flush();
  });

  test.for([
    ["Edit Mode tests of framework 1.1 cannot be cancelled", { oldFramework: true, tests: [waits] }],
    ["a test holds the main thread", { tests: [{ name: "A.Waits", blocks: true }] }],
  ])("says that tests may still run when %s", async ([, scenario]) => {
    const { root, unity, client } = await open(scenario, { phaseTimeoutMs: 2000 });
    await startAndIgnore(client);
    await unity.until(hasStarted);
    expect(await client.close()).toEqual({ testsMayStillRun: true });
    await unity.set({ released: true });
    expect((await run(await attach(root))).verdicts).toEqual(["A.Waits passed"]);
  });

  test("leaves our own Play Mode on framework 1.1, which has forgotten the job by then", async () => {
    const { unity, client } = await open({ oldFramework: true, tests: [{ ...waits, mode: "play" }] });
    await startAndIgnore(client, { ...everything, mode: "play" });
    expect(await client.close()).toEqual({ testsMayStillRun: false });
    expect(await unity.state()).toMatchObject({ running: false, playing: false });
  });

  test("keeps a start that waits behind a dialog from running later", async () => {
    const progress = [];
    const { root, unity, client } = await open({ tests: ["A.B"] }, { onProgress: (text) => progress.push(text) });
    const events = client.run(everything)[Symbol.asyncIterator]();
    await events.next();
    await unity.set({ blocked: true });
    await unity.until(({ held }) => held);
    const starting = events.next().catch((error) => error);
    await unity.set({ clockAheadMs: 11_000 });
    await unity.until(() => progress.some((text) => text.includes("Look for an open dialog")));
    expect(await client.close()).toEqual({ testsMayStillRun: false });
    expect((await starting).name).toBe("AbortError");
    await unity.set({ blocked: false });
    await (await attach(root)).prepare();
    expect((await unity.state()).jobs).toEqual([]);
  });
});
