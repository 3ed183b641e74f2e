import { beforeAll, expect, test } from "vitest";
import { placeOf } from "../../dist/node/editor/stack-trace.js";
import { fixtureSource } from "../support/cases.js";
import { playproof, runHeadless } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { checkout } from "../support/example.js";
import { makeProject, writeFiles } from "../support/project.js";
import { contentCases, contentMembers } from "./content-cases.js";
import { init, read } from "./helpers.js";

/** With names that games often give their own classes, and that would hide those of a `using`. */
const game = `public class Farm { public int Gold; }
  ${["Action", "Category", "Game", "SceneManager", "State", "Test"].map((name) => `public class ${name} { }`).join(" ")}`;
/** By the name of the method that a starter leaves open. */
const bodies = {
  Catalogue: 'new[] { ("a", new string[0]), ("b", new[] { "a" }) }',
  NewGame: "new Farm()",
  PlayedGame: "new Farm { Gold = 5 }",
  Save: "game.Gold.ToString()",
  Load: "new Farm { Gold = int.Parse(save) }",
  Describe: '"gold " + game.Gold',
  SensiblePlayerWins: "seed > 3",
  IdlePlayerWins: "false",
};
const faults = {
  Catalogue: 'new[] { ("a", new[] { "a", "x" }), ("a", new string[0]) }',
  Load: "new Farm()",
  SensiblePlayerWins: "seed > 10",
  IdlePlayerWins: "seed == 20",
};

const enable = (text) => text.replace(/^ *\[Ignore\(.*\n/gm, "");
const fill = (text, given) =>
  enable(text)
    .replace(
      /(\w+)(\([^()]*\) => )throw new NotImplementedException\(\)/g,
      (_, name, rest) => name + rest + given[name],
    )
    .replace("System.Object", "Farm")
    .replace('"a save", "its description"', '"5", "gold 5"');
const stages = {
  Enabled: enable,
  Filled: (text) => fill(text, bodies),
  Faulty: (text) => fill(text, { ...bodies, ...faults }),
};

let project;
let untouched;
let run;
beforeAll(async () => {
  project = makeProject({ "Assets/Game/Farm.asmdef": { name: "Farm" }, "Assets/Game/Farm.cs": game });
  await init(project, ["--tests", "--client", "none"]);
  // The language of Unity 2019.
  writeFiles(
    project,
    Object.fromEntries(["Edit", "Play"].map((mode) => [`Assets/Tests/${mode}Mode/csc.rsp`, "-langversion:7.3"])),
  );
  untouched = await playproof(["test", "--headless", await compileAhead(project)]);

  const starters = ["Consistency", "Persistence", "Playability"].map((kind) =>
    read(project, `Assets/Tests/EditMode/${kind}Tests.cs`),
  );
  starters.push(read(checkout, "starters/ConsistencyTests.NUnitOnly.cs").replace("class ", "class Plain"));
  for (const [stage, edit] of Object.entries(stages)) {
    for (const [index, text] of starters.entries()) {
      writeFiles(project, {
        [`Assets/Tests/EditMode/${stage}${index}.cs`]: edit(text).replace(/namespace \w+/, `namespace ${stage}`),
      });
    }
  }
  const calls = Object.entries(contentCases).map(([name, [call]]) => [name, `Playproof.ContentAssert.${call};`]);
  const cases = {
    ...Object.fromEntries(calls),
    EngineEnum:
      "Playproof.ContentAssert.UniqueIds(new[] { UnityEditor.BuildTarget.Android, UnityEditor.BuildTarget.iOS });",
    CaughtTrap: "try { Playproof.ContentAssert.UniqueIds(Long, _ => new GUIContent().text); } catch (Exception) { }",
  };
  writeFiles(project, { "Assets/Editor/Content.cs": fixtureSource("Content", cases, contentMembers) });
  run = await runHeadless(project, ["--mode", "all"]);
});

const statusesIn = (namespace) =>
  run.report.tests.filter(({ name }) => name.startsWith(`${namespace}.`)).map(({ status }) => status);

test("untouched starters are no pass, and the run says what each lacks", () => {
  expect(untouched.exitCode).toBe(4);
  expect(untouched.stdout).toContain("No tests ran: 0 passed, 7 skipped (7 tests)");
  expect(untouched.stdout).toMatch(
    /Assets\/Tests\/EditMode\/ConsistencyTests\.cs:\d+: Fill in Catalogue, then remove \[Ignore\]/,
  );
  expect(untouched.stdout).toContain("Fill in IdlePlayerWins");
});

test.each([
  ["Enabled", "failed"],
  ["Filled", "passed"],
  ["Faulty", "failed"],
])("every test of the starters that are %s has %s", (stage, status) => {
  expect(run.report.problems).toEqual([]);
  expect(statusesIn(stage)).toEqual(Array(9).fill(status));
});

test("the wiring starters are Play Mode tests", () => {
  const wiring = run.report.tests.filter(({ name }) => name.includes(".WiringTests."));
  expect(wiring.map(({ mode, status }) => [mode, status])).toEqual(Array(3).fill(["play", "needs-editor"]));
});

test.each(Object.entries(contentCases))("ContentAssert: %s", (name, [, message]) => {
  const { status, label, message: actual, file } = run.test(`Content.${name}`);
  if (!message) expect([status, actual]).toEqual(["passed", undefined]);
  else expect([status, label, actual, file]).toEqual(["failed", undefined, message, "Assets/Editor/Content.cs"]);
});

test("a content assertion over what only the engine has needs the Editor", () => {
  expect([run.test("EngineEnum").status, run.test("CaughtTrap").status]).toEqual(["needs-editor", "needs-editor"]);
});

test("a content assertion that fails in the Editor is placed in the user's test", () => {
  const trace = [
    "at Playproof.Assertions.Failures.ThrowIfAny () [0x0004a] in .\\Packages\\com.playproof.unity\\Core\\Assertions\\Failures.cs:40",
    "at Content.UniqueEmpty () [0x00001] in C:\\Game\\Assets\\Editor\\Content.cs:12",
  ];
  expect(placeOf(trace.join("\n"), project)).toEqual({ file: "Assets/Editor/Content.cs", line: 12 });
});
