import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readProject } from "../../dist/node/project/read.js";
import { fixtureSource } from "../support/cases.js";
import { runHeadless } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeProject } from "../support/project.js";

const folder = join(checkout, "unity");
const entries = readdirSync(folder, { recursive: true });
const read = (name) => readFileSync(join(folder, name), "utf8");
const embed = (project) => cpSync(folder, join(project, "Packages/com.playproof.unity"), { recursive: true });

test("every file and folder has one .meta file, with a GUID of its own", () => {
  const metas = entries.filter((name) => name.endsWith(".meta"));
  const assets = entries.filter((name) => !name.endsWith(".meta"));
  expect(metas.sort(), "Run `node scripts/write-metas.js`.").toEqual(assets.map((name) => `${name}.meta`).sort());
  const guids = metas.map((name) => /^fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n/.exec(read(name))[1]);
  expect(new Set(guids).size).toBe(metas.length);
  for (const name of assets) {
    expect(read(`${name}.meta`).includes("folderAsset: yes"), name).toBe(statSync(join(folder, name)).isDirectory());
  }
});

test("the GUIDs that a user's assembly definition may refer to never change", () => {
  expect(read("Core/Playproof.Core.asmdef.meta")).toContain("4787f158c036444999188e6e8a5c4b98");
  expect(read("Api/Playproof.Api.asmdef.meta")).toContain("d25882ef00a549149952b5c6501fc77d");
  expect(read("Core/Assertions/Playproof.Assertions.asmdef.meta")).toContain("5b14378051cc49448aeb4a463700b36a");
  expect(read("Editor/Playproof.Editor.asmdef.meta")).toContain("a2fa92bd2423452a9f095fa8355fb8fd");
  expect(read("Testing/Playproof.Testing.asmdef.meta")).toContain("d10d53a71ba34d70b62a746616c20c32");
  expect(read("VRChat/Playproof.VRChat.asmdef.meta")).toContain("9a68d6c4a76d44e6b7a7a0fe52862c55");
});

test("the package has Playproof's version, no tests, and only attributes for a release build", () => {
  expect(JSON.parse(read("package.json"))).toMatchObject({
    name: "com.playproof.unity",
    version: JSON.parse(read("../package.json")).version,
    unity: "2022.3",
    dependencies: { "com.unity.test-framework": "1.1.33" },
  });
  const definitions = entries.filter((name) => name.endsWith(".asmdef")).sort();
  expect(definitions.map((name) => JSON.parse(read(name)))).toMatchObject([
    { name: "Playproof.Api", noEngineReferences: true },
    { name: "Playproof.Assertions", includePlatforms: ["Editor"], noEngineReferences: true },
    { name: "Playproof.Core.Editing", includePlatforms: ["Editor"], noEngineReferences: true },
    { name: "Playproof.Core", defineConstraints: ["UNITY_EDITOR || DEVELOPMENT_BUILD"], noEngineReferences: true },
    { name: "Playproof.Editor", includePlatforms: ["Editor"] },
    { name: "Playproof.Runtime", defineConstraints: ["UNITY_EDITOR || DEVELOPMENT_BUILD"] },
    { name: "Playproof.Testing", defineConstraints: expect.arrayContaining(["UNITY_TESTS_FRAMEWORK"]) },
    { name: "Playproof.VRChat", defineConstraints: expect.arrayContaining(["UNITY_TESTS_FRAMEWORK", "UNITY_EDITOR"]) },
  ]);
  // With that constraint, Unity compiles a package's assembly only where the package is testable.
  expect(definitions.filter((name) => read(name).includes('"UNITY_INCLUDE_TESTS"'))).toEqual([]);
  for (const name of entries.filter((each) => each.endsWith(".cs"))) {
    expect(name).toMatch(/^(Api|Core|Editor|Runtime|Testing|VRChat)[\\/]/);
    expect(read(name), name).not.toMatch(/\[(Unity)?Test(Case)?\b/);
    if (!/^(Core.Assertions|Testing)/.test(name)) expect(read(name), name).not.toContain("using NUnit");
  }
});

test("a project with the package has the same assemblies to compile, so the same report", async () => {
  const project = makeProject({
    "Assets/Editor/Cases.cs": fixtureSource("Cases", { Passes: "", Needs: "new UnityEngine.UIElements.Label();" }),
  });
  const look = async () => ({
    assemblies: (await readProject(project)).assemblies.map(({ usesBridge: _, ...assembly }) => assembly),
    report: JSON.stringify((await runHeadless(project)).report, (key, value) =>
      /Ms$|^started|^runId$/.test(key) ? undefined : value,
    ),
  });
  const before = await look();
  expect(before.report).toContain('"passed":1');
  embed(project);
  expect(await look()).toEqual(before);
});

test("the oldest test framework that the package allows is not taken for the project's", async () => {
  const project = makeProject({ "Packages/manifest.json": { dependencies: {} } });
  embed(project);
  expect((await readProject(project)).packageVersions).not.toHaveProperty(["com.unity.test-framework"]);
});
