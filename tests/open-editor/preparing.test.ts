import { expect, test } from "vitest";
import { attach, everything, open, problemOf, run } from "./client.js";

const tests = ["Hud.Opens"];
const typo = {
  message: "Assets\\Ui\\Hud é.cs(12,5): error CS0103: The name 'x: error y' does not exist",
  file: "Assets\\Ui\\Hud é.cs",
  line: 12,
  column: 5,
};

test("a save-scene dialog would block the main thread, so unsaved scenes are refused by name (report 5)", async () => {
  const { unity, client } = await open({ tests, dirtyScenes: ["Assets/Main.unity", "Untitled"] });
  expect(await problemOf(client.prepare())).toMatchObject({
    code: "dirty-scenes",
    message: expect.stringContaining("2 open scene(s) have unsaved changes: Assets/Main.unity, Untitled"),
  });
  expect(await unity.state()).toMatchObject({ refreshes: 0, jobs: [] });
});

test("what the developer does after the first check is refused too, and their Play Mode is never stopped", async () => {
  const { unity, client } = await open({ tests, oldFramework: true });
  await client.prepare();
  for (const [change, code] of [
    [{ dirtyScenes: ["Untitled"] }, "dirty-scenes"],
    [{ dirtyScenes: [], userRun: true }, "editor-busy"],
    [{ userRun: false, missingInternals: ["TestJobData.guid"] }, "editor-unsupported"],
    [{ missingInternals: [], playing: true }, "editor-playing"],
  ]) {
    await unity.set(change);
    expect((await run(client, { ...everything, mode: "play" })).problem).toMatchObject({
      code,
      hint: expect.any(String),
    });
  }
  expect(await client.close()).toEqual({ testsMayStillRun: false, ranNothing: true });
  expect(await unity.state()).toMatchObject({ refreshes: 1, jobs: [], playing: true });
});

test("the last check is made in the same update that starts the run", async () => {
  const { unity, client } = await open({ tests });
  const events = client.run(everything)[Symbol.asyncIterator]();
  expect((await events.next()).value.type).toBe("version");
  await unity.set({ playing: true });
  expect(await problemOf(events.next())).toMatchObject({ code: "editor-playing" });
  expect(await client.close()).toEqual({ testsMayStillRun: false, ranNothing: true });
  expect((await unity.state()).jobs).toEqual([]);
});

test.for([
  ["", {}],
  [", even if Unity does not reload by itself", { skipsReloadAfterCompile: true }],
])("tests first wait for changed scripts to compile%s (report 10)", async ([, faults]) => {
  const progress = [];
  const scenario = { tests: ["Hud.Old"], testsOnDisk: ["Hud.New"], ...faults };
  const { client } = await open(scenario, { onProgress: (text) => progress.push(text) });
  await client.prepare();
  expect(progress.at(-1)).toBe("The Editor compiled 1 assembly from the scripts on disk: Game");
  expect((await run(client)).verdicts).toEqual(["Hud.New passed"]);
});

test.for([
  ["new", {}],
  ["older than the loaded package", { failedBeforeLoad: true }],
])("compile errors that are %s come back in place of a run of stale code", async ([, faults]) => {
  const { unity, client } = await open({ tests, compileErrors: [typo, typo], ...faults });
  const { error } = await run(client);
  expect(error.kind).toBe("compile-error");
  expect(error.problems).toEqual([
    {
      code: "CS0103",
      message: "The name 'x: error y' does not exist",
      file: "Assets/Ui/Hud é.cs",
      line: 12,
      column: 5,
    },
  ]);
  expect((await unity.state()).jobs).toEqual([]);

  await unity.set({ compileErrors: null, testsOnDisk: ["Hud.Fixed"] });
  expect((await run(client)).verdicts).toEqual(["Hud.Fixed passed"]);
});

test("a failed compile with no message is still a compile error", async () => {
  const { client } = await open({ tests, compileErrors: [] });
  expect((await run(client)).error).toMatchObject({
    kind: "compile-error",
    problems: [{ code: "editor-compile-error" }],
  });
});

test("a second caller does not take over the first caller's run, and is told its id (report 15)", async () => {
  const { root, unity, client } = await open({ tests: [{ name: "Hud.Slow", waits: true }] }, { runId: "first" });
  const running = run(client);
  await unity.until(({ ran }) => ran.length > 0);
  const second = await attach(root, { runId: "second" });
  expect(await problemOf(second.prepare())).toMatchObject({
    code: "editor-busy",
    message: "Cannot run tests: another test run is already in progress. Its run id is first.",
  });
  expect(await problemOf(second.livePrefs.replace([]))).toMatchObject({ code: "editor-busy" });
  await second.close();
  await unity.set({ released: true });
  expect(await running).toMatchObject({ verdicts: ["Hud.Slow passed"], error: undefined });
});
