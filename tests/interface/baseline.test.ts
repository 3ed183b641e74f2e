import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { compileAhead } from "../support/compile-ahead.js";
import { makeProject, writeFiles } from "../support/project.js";
import { codesOf, diskFullAt, reportOf } from "./reports.js";

const file = "playproof-baseline.json";
const script = "Assets/Editor/Tests.cs";
const source = `using NUnit.Framework;
using UnityEngine;
public class RuleTests {
  [Test] public void Adds() { Assert.AreEqual(2, 1 + 1); }
  [Test] public void Scores() { }
}
public class HudTests {
  [Test] public void Shows() { new GUIContent("hud"); }
  [Test] public void Zooms() { Input.ResetInputAxes(); }
  static void Unused(Light light) { }
}`;

let project;
let first;
let recorded;
const run = async (args = [], options) => reportOf(["--headless", ...args, await compileAhead(project)], options);
const text = () => readFileSync(join(project, file), "utf8");
const listed = () => JSON.parse(text()).needsEditor["Assembly-CSharp-Editor"];
const withEntries = (names) => ({ ...JSON.parse(recorded), needsEditor: { "Assembly-CSharp-Editor": names } });

beforeAll(async () => {
  project = makeProject({ [script]: source });
  first = await run(["--update-baseline"]);
  recorded = text();
});
beforeEach(() => writeFiles(project, { [script]: source, [file]: recorded }));

test("--update-baseline records what needs the Editor and what is unresolved", () => {
  expect(first).toMatchObject({ exitCode: 0, baseline: { file, updated: true } });
  expect(JSON.parse(recorded)).toEqual({
    version: 1,
    needsEditor: { "Assembly-CSharp-Editor": ["HudTests.Shows", "HudTests.Zooms"] },
    unresolved: expect.arrayContaining([expect.stringContaining("Input.ResetInputAxes")]),
  });
});

test("it is read the same with a byte-order mark and CRLF", async () => {
  writeFiles(project, { [file]: `\uFEFF${recorded.replaceAll("\n", "\r\n")}` });
  expect(await run()).toMatchObject({ exitCode: 0, problems: [], baseline: { file, updated: false } });
});

test("a test that newly needs the Editor, and a new unresolved name, fail the run until they are accepted", async () => {
  const worse = source
    .replace("Scores() {", 'Scores() { new GUIContent("hud");')
    .replace("light) {", "light) { light.intensty = 1;");
  writeFiles(project, { [script]: worse });
  const newName = { code: "baseline-unresolved", message: expect.stringContaining("intensty"), file: script, line: 10 };
  expect(await run()).toMatchObject({
    outcome: "failed",
    exitCode: 1,
    problems: [
      { code: "baseline-needs-editor", message: expect.stringContaining("RuleTests.Scores"), file: script, line: 5 },
      newName,
    ],
  });
  expect((await run(["--method", "Adds"])).problems).toMatchObject([newName]);
  expect(text()).toBe(recorded);

  await run(["--update-baseline"]);
  expect(await run()).toMatchObject({ exitCode: 0, problems: [] });
});

test("a gain is a warning, and an update keeps it and forgets tests that are gone", async () => {
  writeFiles(project, { [file]: withEntries(["Gone.Test", "HudTests.Shows", "HudTests.Zooms", "RuleTests.Adds"]) });
  expect(await run()).toMatchObject({ exitCode: 0, problems: [{ code: "baseline-outdated", severity: "warning" }] });
  await run(["--update-baseline"]);
  expect(text()).toBe(recorded);
});

test("a filtered update changes only the tests that it ran, and keeps unknown fields", async () => {
  writeFiles(project, { [file]: { ...withEntries(["RuleTests.Adds", "RuleTests.Scores"]), note: "ours" } });
  await run(["--update-baseline", "--method", "Adds", "--method", "Shows"]);
  expect(listed()).toEqual(["HudTests.Shows", "RuleTests.Scores"]);
  expect(JSON.parse(text()).note).toBe("ours");
});

test("an update that selects nothing, or finds the disk full, leaves the old baseline", async () => {
  expect(codesOf(await run(["--update-baseline", "--class", "Nothing"]))).toEqual(["no-tests"]);
  expect(await run(["--update-baseline"], diskFullAt(file))).toMatchObject({
    exitCode: 6,
    problems: [{ message: expect.stringContaining(`${file}: no space is left`) }],
  });
  expect(text()).toBe(recorded);
  expect(readdirSync(project).filter((name) => name.includes("baseline"))).toEqual([file]);
});

describe("a baseline that cannot be read stops the run", () => {
  test.for([
    ["empty", "", "JSON"],
    ["conflicted", "<<<<<<< HEAD\n{}", "merge conflict"],
    ["of the wrong shape", { version: 1, needsEditor: [], unresolved: [] }, "needsEditor"],
  ])("%s", async ([, content, cause]) => {
    writeFiles(project, { [file]: content });
    expect(await run()).toMatchObject({
      exitCode: 2,
      problems: [
        {
          code: "baseline-invalid",
          file,
          message: expect.stringContaining(cause),
          hint: expect.stringContaining("--update-baseline"),
        },
      ],
    });
  });

  test("only an unfiltered update replaces it", async () => {
    writeFiles(project, { [file]: "{" });
    expect(codesOf(await run(["--update-baseline", "--class", "RuleTests"]))).toEqual(["baseline-invalid"]);
    await run(["--update-baseline"]);
    expect(text()).toBe(recorded);
  });

  test("one from a later release is neither read nor replaced", async () => {
    writeFiles(project, { [file]: '{"version":2}' });
    expect(codesOf(await run())).toEqual(["baseline-too-new"]);
    expect(codesOf(await run(["--update-baseline"]))).toEqual(["baseline-too-new"]);
    expect(text()).toBe('{"version":2}');
  });
});
