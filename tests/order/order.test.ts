import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { playproof, runHeadless } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject } from "../support/project.js";

const project = makeProject({ "Assets/Editor/Shared.cs": readFileSync(new URL("Shared.cs", import.meta.url)) });
beforeAll(() => compileAhead(project));
const history = join(project, "Library/Playproof/schedule/history.json");
const run = (namespace, args, env) => runHeadless(project, ["--namespace", namespace, ...args], { env });
const statuses = ({ tests }) => Object.fromEntries(tests.map(({ method, status }) => [method, status]));

describe("two workers that know nothing of the fixtures", () => {
  let report;
  beforeAll(async () => {
    ({ report } = await run("Leaks", ["--workers", "2"]));
  });
  const test = (method) => report.tests.find((each) => each.method === method);

  it.each([
    ["Property", "A1", "Leaks.Game.Gold"],
    ["Collection", "B1", "Leaks.Game.Log"],
    ["Alias", "C1", "Leaks.Catalog."],
    ["Argument", "D1", "Leaks.Stock.Items"],
    ["Generic", "E1", "Leaks.Cache`1.Value"],
    ["Reflection", "F1", "Leaks.Game.Hidden"],
    ["StaticConstructor", "G1", "Leaks.Game.Level"],
    ["Prefs", "H1", "UnityEngine.PlayerPrefs"],
    ["Save", "I1", "persistentDataPath"],
    ["SceneObject", "J1", "objects in the scene"],
    ["EngineSetting", "K1", "UnityEngine.Application"],
    ["AfterSetUpFixture", "Set.Up.M1", "Once.Mode"],
    ["Culture", "Set.Up.N1", "culture"],
  ])("fail %s, as Unity's order does, and say why", (method, polluter, state) => {
    expect(test(method)).toMatchObject({
      status: "failed",
      orderDependence: {
        foundBy: "workers",
        inUnityOrder: "failed",
        kind: "fails-after",
        after: `Leaks.${polluter}`,
        state: expect.stringContaining(state),
      },
    });
  });

  it("do not retry a test into a pass", () => {
    expect(test("Relies")).toMatchObject({ status: "failed", orderDependence: { inUnityOrder: "passed" } });
    expect(test("Relies").message).toMatch(
      /^Depends on order: it passes in Unity's order and fails in parallel.\nIt reads Leaks.Game.IsReady, which Leaks.L1 changes.\n.*Expected: True/,
    );
  });

  it("learn to give Unity's verdicts at once, in its order", async () => {
    const { report: next } = await run("Leaks", ["--workers", "2"]);
    expect(next.scheduling).toMatchObject({ workers: 2, confirmedFixtures: 0 });
    expect(next.tests.map(({ id }) => id)).toEqual(report.tests.map(({ id }) => id));
    expect(statuses(next)).toEqual({ ...statuses(report), Sets: "passed", Relies: "passed" });
    expect(next.tests.filter((each) => each.orderDependence)).toEqual([]);
  });
});

it("confirms in Unity's order when workers meet in a file, and then keeps those fixtures together", async () => {
  const first = await run("Files", ["--workers", "2"]);
  expect(first.report.scheduling).toMatchObject({ workers: 2, confirmedFixtures: 2 });
  expect(statuses(first.report)).toEqual({ Writes: "passed", Reads: "failed" });
  expect((await run("Files", ["--workers", "2"])).report.scheduling).toEqual({ workers: 1 });
});

it("follows state past a crash and a caught trap", async () => {
  const { report } = await run("Rough", ["--workers", "2"]);
  expect(statuses(report)).toEqual({
    Crashes: "failed",
    Sets: "passed",
    CatchesATrap: "needs-editor",
    Reads: "failed",
  });
});

it("chooses workers once it knows that they pay and what the fixtures share", async () => {
  const choose = async (env) =>
    (await run("Harmless", [], { DOTNET_PROCESSOR_COUNT: "4", PLAYPROOF_HEAP_MB: "256", ...env })).report;
  // A damaged history is as good as none.
  writeFileSync(history, readFileSync(history, "utf8").replace('"tests":1', '"tests":null'));
  expect((await choose()).scheduling).toEqual({ workers: 1 });
  expect((await choose()).scheduling).toEqual({ workers: 1 });
  expect(await choose()).toMatchObject({ outcome: "passed", scheduling: { workers: 2, confirmedFixtures: 0 } });
  expect((await choose({ DOTNET_PROCESSOR_COUNT: "1" })).scheduling).toEqual({ workers: 1 });
});

it.skipIf(process.platform === "win32")("ends every worker at Ctrl-C", async () => {
  rmSync(history, { force: true });
  const looping = makeFolder();
  const args = ["test", "--headless", "--reporter", "json", "--namespace", "Endless", "--workers", "2", project];
  const cli = playproof(args, { env: { LOOPING: looping } });
  await vi.waitUntil(() => readdirSync(looping).length === 2, { timeout: 150_000, interval: 50 });
  cli.kill("SIGINT");
  expect(JSON.parse((await cli).stdout)).toMatchObject({ summary: { notRun: 2 }, problems: [{ code: "interrupted" }] });
  for (const pid of readdirSync(looping)) expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
});

it("--isolate names the earlier test in both directions, and leaves [Order] whole", async () => {
  const { report, test } = await run("Tangled", ["--isolate", "--grep", "Steps|Prepares|Relies|Breaks|Victim"]);
  expect(report.summary).toMatchObject({ passed: 4, failed: 2 });
  expect(test("B_Relies").orderDependence).toEqual({
    foundBy: "isolate",
    inUnityOrder: "passed",
    kind: "passes-after",
    after: "Tangled.Tests.A_Prepares",
    afterId: test("A_Prepares").id,
  });
  expect(test("Fails").orderDependence).toMatchObject({
    inUnityOrder: "failed",
    kind: "fails-after",
    after: "Tangled.Tests.D_Breaks",
  });
});

it("--shuffle finds a test that only Unity's order spares, and shows its seed", async () => {
  const file = join(makeFolder(), "report.json");
  const args = ["--shuffle=2", "--grep", "Steps|Suffers|Breaks", "--reporter", `json=${file}`];
  const { stdout, exitCode } = await playproof(["test", "--headless", ...args, project]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("it passes in Unity's order and fails when shuffled.");
  expect(stdout).toContain("It fails only after Tangled.Tests.D_Breaks.");
  expect(stdout).toContain("1 test depends on order. --shuffle=2 repeats this order.");
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ summary: { passed: 3 }, scheduling: { shuffle: 2 } });
});
