import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { codesOf, reportOf } from "../interface/reports.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { startOpenEditor, stopOpenEditors } from "../support/open-editor.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { awkwardCase, makeSplitGame, testsInUnity } from "./game.js";

let project;
beforeAll(async () => {
  project = await compileAhead(makeSplitGame());
});
afterEach(stopOpenEditors);

const withoutOdd = ["--exclude", "Odd"];
const installed = (script) => makeUnity({ tests: testsInUnity(), ...script }, { installedAs: "6000.0.40f1" });
const runWith = (unity, args, folder = project) => reportOf([...args, folder], { env: unity.env });
const short = (name) => name.replace("Game.", "");
const placesOf = ({ tests }) =>
  Object.fromEntries(tests.map(({ name, ranIn, status }) => [short(name), ranIn ?? status]));

const remaining = [
  'Game.AssetTests.Loads("hut")',
  'Game.AssetTests.Loads("mill")',
  awkwardCase,
  "Game.HudTests.Shows",
  "Game.StoryTests.Starts",
  "Game.StoryTests.Draws",
  "Game.StoryTests.Ends",
];

function expectSplit(report) {
  expect(report).toMatchObject({ outcome: "passed", problems: [], summary: { passed: 13, skipped: 1, total: 14 } });
  expect(Object.entries(placesOf(report))).toEqual([
    ['AssetTests.Loads("hut")', "editor"],
    ['AssetTests.Loads("mill")', "editor"],
    ["AssetTests.LoadsNothing", "headless"],
    ['CaseTests.Names("plain")', "headless"],
    [short(awkwardCase), "editor"],
    ["HudTests.Counts", "headless"],
    ["HudTests.OnRequest", "skipped"],
    ["HudTests.Shows", "editor"],
    ["PlainTests.Adds", "headless"],
    ["SagaTests.Starts", "headless"],
    ["SagaTests.Ends", "headless"],
    ["StoryTests.Starts", "editor"],
    ["StoryTests.Draws", "editor"],
    ["StoryTests.Ends", "editor"],
  ]);
}

describe.skipIf(!standInRuns)("with a stand-in for Unity", () => {
  test("exactly the remaining tests go to batch mode, and one report says where each ran", async () => {
    const unity = installed();
    const report = await runWith(unity, withoutOdd);
    expectSplit(report);
    expect(unity.ran()).toEqual(remaining);
    expect(report.editor).toEqual({ kind: "batch", unityVersion: "6000.0.40f1" });
    expect(report.tests.find(({ method }) => method === "Shows").needs.api).toMatch(/GUIContent/);
  });

  test("an open Editor is used in preference, for the same tests", async () => {
    const unity = installed();
    const editor = await startOpenEditor(project, { tests: testsInUnity() });
    const report = await runWith(unity, withoutOdd);
    expectSplit(report);
    expect((await editor.state()).ran).toEqual(remaining);
    expect(report.editor.kind).toBe("open");
    expect(unity.launches()).toEqual([]);
  });

  test.for([
    ["nothing needs it", ["--class", "PlainTests", "--class", "SagaTests"]],
    ["--headless is given", ["--class", "HudTests", "--headless"]],
    ["tests are only listed", ["--list", "--editor"]],
  ])("Unity is not started when %s", async ([, args]) => {
    const unity = installed();
    expect(await runWith(unity, args)).toMatchObject({ exitCode: 0 });
    expect(unity.launches()).toEqual([]);
  });

  test("a failure in the Editor is shown at its line, and the footer says what ran where", async () => {
    const stackTrace = `at NUnit.Framework.Assert.That () [0x00000] in <a1b2>:0
at Game.HudTests.Shows () [0x00001] in C:\\Assets\\My Game\\Assets\\Tests\\Split.cs:7`;
    const unity = installed({ tests: testsInUnity({ "HudTests.Shows": { outcome: "failed", stackTrace } }) });
    const { stdout, exitCode } = await playproof(["test", ...withoutOdd, project], { env: unity.env });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/FAIL Game\.HudTests\.Shows {2}in the Editor.*Split\.cs:7\n {2}7 \| new GUIContent\(\);/s);
    expect(stdout).toMatch(/6 ran headless on \.NET [\d.]+, 7 in a batch Editor \(6000\.0\.40f1\)/);
  });

  test("a headless failure is not retried into a pass when its fixture goes to the Editor", async () => {
    const report = await runWith(installed(), ["--class", "FeudTests"]);
    expect(report.outcome).toBe("failed");
    expect(report.tests).toMatchObject([
      { status: "failed", ranIn: "headless", message: expect.stringMatching(/only headless\nIn the Editor it passed/) },
      { status: "passed", ranIn: "editor" },
    ]);
  });

  test("a method whose cases Unity names differently takes Unity's names", async () => {
    const report = await runWith(installed(), ["--class", "DiceTests"]);
    expect(report.tests).toMatchObject([{ name: "Game.DiceTests.Rolls(0)", status: "passed", ranIn: "editor" }]);
  });

  test("one test ran and the total says one, when only Unity can list the method's cases", async () => {
    const report = await runWith(installed(), ["--method", 'Game.AssetTests.Loads("mill")']);
    expect(report.summary).toMatchObject({ total: 1, passed: 1 });
    const none = await runWith(installed(), ["--method", 'Game.AssetTests.Loads("barn")']);
    expect(none).toMatchObject({ outcome: "no-tests", summary: { total: 0 } });
  });

  test("an explicit test runs in the Editor when a filter selects it", async () => {
    const unity = installed();
    const report = await runWith(unity, ["--class", "HudTests"]);
    expect(report.summary).toMatchObject({ total: 3, passed: 3 });
    expect(unity.ran()).toEqual(["Game.HudTests.OnRequest", "Game.HudTests.Shows"]);
  });

  test.for([
    ["one test", { "HudTests.Shows": null }, "Game.HudTests.Shows"],
    ["every case of a method", { 'AssetTests.Loads("hut")': null, 'AssetTests.Loads("mill")': null }, "Loads."],
  ])("when Unity leaves out %s, the run is broken and not green", async ([, changes, named]) => {
    const report = await runWith(installed({ tests: testsInUnity(changes) }), withoutOdd);
    expect(report).toMatchObject({ outcome: "broken", summary: { needsEditor: 1, failed: 0 } });
    expect(report.problems).toMatchObject([{ code: "editor-missed-tests", message: expect.stringContaining(named) }]);
  });

  test("zero tests from Unity, as for a package missing from testables, is no success", async () => {
    const report = await runWith(installed({ tests: [] }), ["--class", "HudTests"]);
    expect(report).toMatchObject({ exitCode: 6, problems: [{ hint: expect.stringContaining("testables") }] });
  });

  test("a one-time tear-down that fails only in the Editor fails the run", async () => {
    const unity = installed({ failedTearDowns: { "Game.StoryTests": "left a mess" } });
    const report = await runWith(unity, ["--class", "StoryTests"]);
    expect(report).toMatchObject({ outcome: "failed", summary: { passed: 3 } });
    expect(report.problems).toMatchObject([{ code: "one-time-teardown", message: expect.stringContaining("a mess") }]);
  });

  test("with no licence, what needs none still runs and the rest is counted", async () => {
    const report = await runWith(installed({ noLicence: true }), withoutOdd);
    expect(report).toMatchObject({ exitCode: 6, summary: { passed: 8, needsEditor: 4 } });
    expect(codesOf(report)).toEqual(["editor-licence"]);
  });

  test("the developer's Play Mode is left alone, and the headless verdicts are kept", async () => {
    const editor = await startOpenEditor(project, { tests: testsInUnity(), playing: true });
    const report = await runWith(installed(), withoutOdd);
    expect(report).toMatchObject({ exitCode: 6, summary: { passed: 8, needsEditor: 4 } });
    expect(codesOf(report)).toEqual(["editor-playing"]);
    expect(await editor.state()).toMatchObject({ playing: true, ran: [] });
  });

  test("--editor with no filter runs all that Unity lists, a mode at a time", async () => {
    const unity = installed({ tests: testsInUnity({ "InDllTests.Hidden": { outcome: "failed" } }) });
    const report = await runWith(unity, ["--editor", "--mode", "all"]);
    expect(report.summary).toMatchObject({ total: 19, passed: 17, failed: 1, skipped: 1 });
    expect(report.tests.filter(({ ranIn }) => ranIn === "headless")).toEqual([]);
    expect(report.tests.at(-1)).toMatchObject({ id: "Game.Tests:Game.InDllTests.Hidden", namespace: "Game" });
    expect(unity.launches().map(({ args }) => args.filter((each) => /Mode$|Filter|Names/.test(each)))).toEqual([
      ["EditMode"],
      ["PlayMode"],
    ]);
  });

  test("--editor leaves the judgement of what compiles to Unity", async () => {
    const broken = makeProject({ "Assets/Editor/A.cs": 'class A { int size = "big"; }' });
    await compileAhead(broken);
    const report = await runWith(installed({ tests: [{ name: "A.Works" }] }), ["--editor"], broken);
    expect(report).toMatchObject({ outcome: "passed", problems: [{ code: "CS0029", severity: "warning" }] });
    expect(await runWith(makeUnity(), ["--editor"], broken)).toMatchObject({ exitCode: 3 });
    expect(await runWith(installed({ tests: [] }), ["--editor"], await compileAhead(makeProject({})))).toMatchObject({
      exitCode: 4,
    });
  });

  test("the baseline is checked against what ran headless, whatever the Editor makes of the rest", async () => {
    onTestFinished(() => rmSync(join(project, "playproof-baseline.json")));
    writeFiles(project, { "playproof-baseline.json": { version: 1, needsEditor: {}, unresolved: [] } });
    const report = await runWith(installed(), ["--method", "Shows"]);
    expect(report).toMatchObject({ outcome: "failed", summary: { passed: 1 } });
    expect(codesOf(report)).toContain("baseline-needs-editor");
  });
});

describe.skipIf(!standInRuns)("no failure vanishes when Unity lists cases in its own way", () => {
  let game;
  beforeAll(async () => {
    game = makeProject({
      "Assets/Editor/Cases.cs": `using NUnit.Framework; using UnityEngine;
        public class Keys {
          [Test, Category("Smoke")] public void Plain() { }
          [TestCase(UnityEditor.BuildTarget.Android, Category = "Smoke"), TestCase(UnityEditor.BuildTarget.iOS)] public void Key(UnityEditor.BuildTarget key) { }
        }
        public class Sizes { [TestCase(1.5f), TestCase(2.5f)] public void Draws(float size) { new GUIContent(); } }
        public class Story {
          [Test, Order(1)] public void Rolls([Random(1, 1000000, 1)] int roll) { Assert.Fail("only headless"); }
          [Test, Order(2)] public void Draws() { new GUIContent(); }
        }`,
    });
    await compileAhead(game);
  });
  const run = (tests, ...args) => runWith(installed({ tests }), args, game);
  const verdicts = ({ tests }) => tests.map(({ name, status }) => `${name} ${status}`);
  const keys = [{ name: "Keys.Key(A)", categories: ["Smoke"], outcome: "failed" }, { name: "Keys.Key(B)" }];

  test("a case's own category selects it, and a pattern says what it could not search", async () => {
    expect(verdicts(await run(keys, "--category", "Smoke"))).toEqual(["Keys.Key(A) failed", "Keys.Plain passed"]);
    expect(await run(keys, "--grep", "Plain|A")).toMatchObject({
      summary: { total: 1 },
      problems: [{ code: "cases-unsearched", message: expect.stringContaining("Keys.Key") }],
    });
    const mistyped = await run(keys, "--method", "Plain", "--method", "Keys.Key(C)");
    expect(mistyped.problems).toMatchObject([{ code: "filter-unmatched", message: expect.stringContaining("Key(C)") }]);
  });

  test("a selected case that Unity spells differently keeps its verdict, and fewer cases break the run", async () => {
    const respelt = [{ name: "Sizes.Draws(1,5f)", outcome: "failed" }, { name: "Sizes.Draws(2,5f)" }];
    const both = ["--method", "Sizes.Draws(1.5f)", "--method", "Sizes.Draws(2.5f)"];
    expect(verdicts(await run(respelt, ...both))).toEqual(["Sizes.Draws(1,5f) failed", "Sizes.Draws(2,5f) passed"]);
    expect(codesOf(await run(respelt.slice(1), "--class", "Sizes"))).toEqual(["editor-missed-tests"]);
  });

  test("a headless failure stays when Unity draws another case", async () => {
    const report = await run([{ name: "Story.Rolls(0)" }, { name: "Story.Draws" }], "--class", "Story");
    expect(report).toMatchObject({ outcome: "failed", summary: { passed: 2, failed: 1 } });
  });

  test("--editor runs a mode in which only Unity sees tests", async () => {
    const project = makeProject({
      "Assets/Editor/A.cs": "public class A { [NUnit.Framework.Test] public void B() { } }",
    });
    const unity = installed({ tests: [{ name: "A.B" }, { name: "InDll.Plays", mode: "play", outcome: "failed" }] });
    const report = await runWith(unity, ["--editor", "--mode", "all"], await compileAhead(project));
    expect(verdicts(report)).toEqual(["A.B passed", "InDll.Plays failed"]);
  });

  test("the scene that a crashed Play Mode run leaves in the project is named (report 17)", async () => {
    const crashing = { name: "Story.Draws", writes: { "Assets/InitTestScene42.unity": "" }, ends: "crash" };
    expect((await run([crashing], "--class", "Story")).problems).toMatchObject([
      { code: "editor-leftovers", message: expect.stringContaining("Assets/InitTestScene42.unity") },
      { code: "editor-crash" },
    ]);
  });
});

describe("with no Unity", () => {
  const nowhere = () => makeUnity();

  test("the run is incomplete, and the hint names --headless", async () => {
    const report = await runWith(nowhere(), withoutOdd);
    expect(report).toMatchObject({ exitCode: 5, summary: { passed: 8, needsEditor: 4 } });
    expect(report.problems).toMatchObject([{ code: "editor-needed", hint: expect.stringContaining("--headless") }]);
  });

  test("--editor counts every selected test as needing it", async () => {
    const report = await runWith(nowhere(), ["--editor", "--class", "PlainTests"]);
    expect(report).toMatchObject({ exitCode: 5, summary: { total: 1, needsEditor: 1 } });
  });

  test.for([
    [["--headless", "--editor"], /exclude each other/],
    [["--editor", "--update-baseline"], /needs a headless run/],
    [["--editor-timeout", "soon"], /--editor-timeout: expected a whole number/],
    [["--unity", join(makeFolder(), "Unity")], /Unity/],
  ])("%j is refused before any test runs", async ([args, message]) => {
    const report = await runWith(nowhere(), args);
    expect(report).toMatchObject({ exitCode: 2, tests: [], problems: [{ message: expect.stringMatching(message) }] });
  });
});
