import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { noMono } from "./build-host.js";
import { announcementOf, announcementPath, attach, everything, open, run } from "./client.js";

const awkward = 'Shop.Prices.Parses("é \\"😀\\" \ud800;!")';
const tests = [
  { name: "Shop.Prices.Adds", logs: ["before the reload"], reloads: 2, output: "printed", categories: ["Fast"] },
  { name: "Shop.Prices.Same(System.Int32[])", status: "passed" },
  { name: "Shop.Prices.Same(System.Int32[])", status: "failed", message: "Expected: 1", stackTrace: "at Same ()" },
  { name: awkward, status: "inconclusive" },
  { name: "Shop.Prices.Unheard", silent: true, state: "Failed:Error" },
  { name: "Shop.Prices.Forgotten", notInFinalTree: true, status: "skipped" },
  "Shop.Broken.First",
  { name: "Shop.Broken.Second(1)", silent: true },
  "Shop.Messy.Passes",
  { name: "Shop.Walks.Far", mode: "play", assembly: "Shop.Play" },
];
const fixtures = [
  { name: "Shop.Broken", state: "Failed:Error(SetUp)", message: "no database", failsChildren: true },
  { name: "Shop.Messy", state: "Failed:Error(TearDown)", message: "TearDown : left a file" },
];

describe.for(["dotnet", "mono"])("Core on %s", (runtime) => {
  test.for([
    ["with only the reloads that tests ask for", {}],
    ["when it is torn down and rebuilt at every step", { reloadsAtEveryStep: true, cutsReplies: true }],
    ["when callbacks repeat too", { reloadsAtEveryStep: true, repeatsCallbacks: true, oldFramework: true }],
  ])("loses and doubles no result %s", async ([, faults], { skip }) => {
    skip(runtime === "mono" && Boolean(noMono), noMono);
    const { root, unity, client } = await open({ runtime, tests, fixtures, ...faults });
    await client.prepare();
    const { events, results, verdicts, error } = await run(client);

    expect(error).toBeUndefined();
    expect(verdicts).toEqual([
      "Shop.Prices.Adds passed",
      "Shop.Prices.Same(System.Int32[]) passed",
      "Shop.Prices.Same(System.Int32[]) failed",
      `${awkward} inconclusive`,
      "Shop.Prices.Forgotten skipped",
      "Shop.Broken.First failed",
      "Shop.Messy.Passes passed",
      "Shop.Prices.Unheard failed",
      "Shop.Broken.Second(1) failed",
    ]);
    expect(results[0]).toEqual({
      name: "Shop.Prices.Adds",
      assembly: "Assembly-CSharp-Editor",
      className: "Shop.Prices",
      method: "Adds",
      categories: ["Fast"],
      verdict: {
        status: "passed",
        durationMs: 13,
        output: "printed",
        logs: [
          {
            type: "Warning",
            message: "before the reload",
            stackTrace: "at Shop.Prices.Adds",
            timestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
          },
        ],
      },
    });
    expect(results[2]).toMatchObject({ categories: [], verdict: { message: "Expected: 1", stackTrace: "at Same ()" } });
    expect(results[5].verdict).toMatchObject({ label: "Error", message: "OneTimeSetUp: no database" });
    expect(events.filter(({ type }) => type === "started")).toHaveLength(7);
    expect(events.filter(({ type }) => type !== "started" && type !== "finished")).toEqual([
      { type: "version", unityVersion: "6000.0.40f1" },
      { type: "suite-failed", name: "Shop.Messy", message: "TearDown : left a file" },
    ]);

    expect(await run(client, { ...everything, mode: "play" })).toMatchObject({
      verdicts: ["Shop.Walks.Far passed"],
      error: undefined,
    });
    expect(await client.close()).toEqual({ testsMayStillRun: false });
    const state = await unity.state();
    expect(state).toMatchObject({ jobs: { length: 2 }, ran: { length: 8 }, playing: false, staticFields: [] });
    expect(state.reloads).toBeGreaterThanOrEqual(faults.reloadsAtEveryStep ? 30 : 3);
    expect(unity.editorPrefs()).toEqual({});
    expect(readdirSync(dirname(announcementPath(root)))).toEqual(["editor.json"]);
  });
});

test("a reload that cuts the link for long does not make tests run again (report 1)", async () => {
  const progress = [];
  const { unity, client } = await open(
    { tests: ["A.First", { name: "A.Reloads", reloads: 1 }, "A.Last"], holdsReload: true },
    { onProgress: (text) => progress.push(text) },
  );
  const running = run(client);
  await unity.until(({ held }) => held && progress.includes("The Editor is reloading its scripts"));
  // To the Editor, ten minutes pass: far more than a lease.
  await unity.set({ clockAheadMs: 600_000, holdsReload: false });
  expect(await running).toMatchObject({ verdicts: { length: 3 }, error: undefined });
  expect((await unity.state()).ran).toEqual(["A.First", "A.Reloads", "A.Last"]);
});

test("an Editor that is in the middle of a reload is an open Editor", async () => {
  const { root, unity } = await open({ tests: ["A.B"] });
  const { token } = announcementOf(root);
  await unity.set({ holdsReload: true, action: "reload" });
  await unity.until(({ held }) => held);
  const client = await attach(root);
  const running = run(client);
  await unity.set({ holdsReload: false });
  expect((await running).verdicts).toEqual(["A.B passed"]);
  expect(announcementOf(root).token).not.toBe(token);
});
