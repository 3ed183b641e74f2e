import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { supplyPackages } from "../../dist/node/headless/supplied-packages.js";
import { identifierOf } from "../../dist/node/operations/init/tests/names.js";
import { readProject } from "../../dist/node/project/read.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { init, read, snapshot } from "./helpers.js";

const settings = (name) => ({ "ProjectSettings/ProjectSettings.asset": `PlayerSettings:\n  productName: ${name}\n` });
const assembly = (folder, asmdef) => ({ [`${folder}/Any.asmdef`]: asmdef, [`${folder}/Any.cs`]: "class Any { }" });
const farm = { ...settings("Farm"), ...assembly("Assets/Game", { name: "Farm" }) };
const runners = ["UnityEngine.TestRunner", "UnityEditor.TestRunner"];
const aTest = 'using NUnit.Framework;\r\nclass Old { [Category("a"), Test] public void Passes() { } }';
const editStarters = ["ConsistencyTests.cs", "PersistenceTests.cs", "PlayabilityTests.cs"];
const dll = readFileSync(join(checkout, "dist/dotnet/Worker/Playproof.Api.dll"));

/** Also requires that nothing that was there has changed. `added` leaves out the package, folders and .meta files. */
async function addTests(project, ...args) {
  const before = snapshot(project);
  const { stdout, exitCode } = await init(project, ["--tests", "--client", "none", ...args]);
  const after = snapshot(project);
  expect(exitCode).toBe(0);
  expect(after).toMatchObject(before);
  const fresh = Object.keys(after).filter((path) => !(path in before) && !path.startsWith("Packages"));
  const assets = fresh.filter((path) => !path.endsWith(".meta"));
  expect(assets.filter((path) => !after[`${path}.meta`])).toEqual([]);
  const added = assets.filter((path) => after[path] !== null).sort();
  const asmdef = (mode) =>
    JSON.parse(
      read(
        project,
        added.find((path) => path.includes(`.Tests.${mode}`)),
      ),
    );
  return { stdout, added, fresh, asmdef };
}

async function assemblyOf(project, script) {
  const read = await readProject(project);
  return supplyPackages(
    read.assemblies.find(({ sources }) => sources.some((path) => basename(path) === script)),
    read,
  );
}

const hasAssertions = ({ plugins }) => plugins.some((path) => basename(path) === "Playproof.Assertions.dll");

test("the test assemblies see the game's assemblies, and what those see", async () => {
  const project = makeProject({
    ...settings("'3 little \"pigs\": $& */'"),
    "Assets/Rules/Any.asmdef": `\uFEFF{\r\n"name": "Pigs \u00e9.Rules", "autoReferenced": false, "overrideReferences": true, "precompiledReferences": ["Named.dll"] }\r\n`,
    "Assets/Rules/Any.cs": 'using NUnit.Framework; // [Test]\nclass Any { string text = "[Test]"; }',
    ...assembly("Assets/Ui", { name: "Ui", references: ["GUID:aa", "GUID:bb", "Unity.TextMeshPro"] }),
    ...assembly("Assets/Tools", { name: "Tools", includePlatforms: ["Editor"] }),
    ...assembly("Assets/Helpers", { name: "Helpers", defineConstraints: ["UNITY_INCLUDE_TESTS"] }),
    ...assembly("Assets/Plugins/Tween", { name: "Tween" }),
    "Assets/Plugins/Tween/Any.asmdef.meta": "guid: aa\n",
    ...assembly("Assets/Plugins/Unused", { name: "Unused" }),
    "Assets/Plugins/Editor/TheirTests.cs": aTest,
    "Assets/Plugins/Vendor.dll": dll,
    "Assets/Plugins/Editor/Resolver.dll": dll,
  });
  expect((await addTests(project, "--dry-run")).fresh).toEqual([]);
  const { stdout, added, fresh, asmdef } = await addTests(project);
  expect(added.filter((path) => !stdout.includes(`added  ${path} `))).toEqual([]);
  expect(stdout).not.toContain("warning");
  const shared = {
    rootNamespace: "Game3LittlePigsTests",
    overrideReferences: true,
    autoReferenced: false,
    defineConstraints: ["UNITY_INCLUDE_TESTS"],
  };
  expect(asmdef("EditMode")).toEqual({
    ...{ ...shared, name: "Game3LittlePigs.Tests.EditMode", includePlatforms: ["Editor"] },
    references: ["Pigs é.Rules", "Tools", "Ui", "Tween", "Unity.TextMeshPro", "Playproof.Assertions", ...runners],
    precompiledReferences: ["nunit.framework.dll", "Named.dll", "Resolver.dll", "Vendor.dll"],
  });
  expect(asmdef("PlayMode")).toEqual({
    ...{ ...shared, name: "Game3LittlePigs.Tests.PlayMode", includePlatforms: [] },
    references: ["Pigs é.Rules", "Ui", "Tween", "Unity.TextMeshPro", ...runners],
    precompiledReferences: ["nunit.framework.dll", "Named.dll", "Vendor.dll"],
  });
  const metas = fresh.filter((path) => path.endsWith(".meta")).map((path) => read(project, path));
  expect(new Set(metas.map((text) => /^guid: ([0-9a-f]{32})$/m.exec(text)[1])).size).toBe(9);
  expect(metas.filter((text) => text.includes("folderAsset: yes"))).toHaveLength(3);
  expect([
    hasAssertions(await assemblyOf(project, editStarters[0])),
    hasAssertions(await assemblyOf(project, "WiringTests.cs")),
  ]).toEqual([true, false]);

  const again = await addTests(project);
  expect([again.fresh, again.stdout]).toEqual([[], expect.stringMatching(/Nothing was changed\.$/)]);
  for (const path of ["EditMode/PersistenceTests.cs", "PlayMode/WiringTests.cs"])
    rmSync(join(project, "Assets/Tests", path));
  expect((await addTests(project)).fresh.sort()).toEqual([
    "Assets/Tests/EditMode/PersistenceTests.cs",
    "Assets/Tests/PlayMode/WiringTests.cs",
  ]);
});

test("a game with no asmdef gets Edit Mode tests that see it, in its own spelling of Tests", async () => {
  const project = makeProject({ ...settings("Farm"), "Assets/Farm.cs": "", "Assets/tests/notes.txt": "" });
  const { stdout, added } = await addTests(project);
  expect(added).toEqual([
    ...editStarters.map((name) => `Assets/tests/Editor/${name}`),
    "Assets/tests/PlayMode/Farm.Tests.PlayMode.asmdef",
    "Assets/tests/PlayMode/WiringTests.cs",
  ]);
  const tests = await assemblyOf(project, editStarters[0]);
  expect([tests.references, hasAssertions(tests)]).toEqual([["Assembly-CSharp"], true]);
  expect(stdout).toMatch(/tests-without-asmdef: An asmdef cannot reference Assembly-CSharp/);
  expect(stdout).toMatch(/tests-cannot-see: .*1 script, such as Assets\/Farm\.cs/);
  expect((await addTests(project)).fresh).toEqual([]);
});

test("an Editor folder is never put beneath an asmdef, where it would not see the game", async () => {
  const project = makeProject({
    "Assets/Farm.cs": "",
    "Assets/Tests/Tests.asmdef": { name: "Tests", optionalUnityReferences: ["TestAssemblies"] },
  });
  const { added } = await addTests(project, "--no-package");
  expect(added).toEqual([
    ...editStarters.map((name) => `Assets/StarterTests/Editor/${name}`),
    "Assets/Tests/WiringTests.cs",
  ]);
  expect(hasAssertions(await assemblyOf(project, editStarters[0]))).toBe(false);
  expect(read(project, added[0])).not.toContain("ContentAssert");
});

test("a mode that has tests is left alone, and a new asmdef takes over no script and no name", async () => {
  const project = makeProject({
    ...farm,
    "Assets/Editor/Old.cs": Buffer.from(`\uFEFF${aTest}`, "utf16le"),
    "Assets/Tests/PlayMode/Helper.cs": "",
    "Assets/Other/Other.asmdef": { name: "farm.tests.playmode" },
    "Assets/Game/More.cs": "",
  });
  const { stdout, added } = await addTests(project, "--no-package");
  expect(added).toEqual([
    "Assets/StarterTests/PlayMode/Farm.Tests.PlayMode2.asmdef",
    "Assets/StarterTests/PlayMode/WiringTests.cs",
  ]);
  expect(stdout).toMatch(/left out +Assets\/Editor +Edit Mode starters; the project has such tests, as in Old\.cs/);
  expect((await assemblyOf(project, "Helper.cs")).name).toBe("Assembly-CSharp");
});

test("an empty test assembly is filled, and what it lacks is named", async () => {
  const asmdef = { name: "Tests", includePlatforms: ["Editor"], references: runners };
  const project = makeProject({ ...farm, "Assets/Tests/Tests.asmdef": asmdef, "Assets/Play/Old.cs": aTest });
  const { stdout, added } = await addTests(project);
  expect(added).toEqual(editStarters.map((name) => `Assets/StarterTests/Editor/${name}`));
  rmSync(join(project, "Assets/StarterTests"), { recursive: true });
  rmSync(join(project, "Assets/Play"), { recursive: true });
  expect(stdout).toMatch(/left out +Assets\/Play +Play Mode starters/);

  const filled = await addTests(project);
  expect(filled.added).toEqual(expect.arrayContaining(editStarters.map((name) => `Assets/Tests/${name}`)));
  expect(filled.stdout).toContain("These tests are in Tests, which does not reference Farm.");
  expect(read(project, "Assets/Tests/ConsistencyTests.cs")).not.toContain("ContentAssert");
});

test("a bare package gets tests that need nothing but NUnit", async () => {
  const project = makeFolder({
    "package.json": { name: "com.acme.path-finder" },
    ...assembly("Runtime", { name: "Paths" }),
  });
  const { stdout, added, asmdef } = await addTests(project);
  expect(added.filter((path) => path.endsWith(".asmdef"))).toEqual([
    "Tests/Editor/AcmePathFinder.Tests.EditMode.asmdef",
    "Tests/Runtime/AcmePathFinder.Tests.PlayMode.asmdef",
  ]);
  expect(asmdef("EditMode").references).toEqual(["Paths", ...runners]);
  expect(stdout).not.toContain("warning");
});

test("a project that only hosts a library tests that, and one with no script at all is told what to do", async () => {
  const project = makeProject({
    "Packages/lib/package.json": { name: "com.acme.lib" },
    ...assembly("Packages/lib/Runtime", { name: "Lib" }),
  });
  const hosting = await addTests(project, "--no-package");
  expect(hosting.asmdef("EditMode").references).toEqual(["Lib", ...runners]);
  expect(hosting.stdout).not.toContain("warning");
  expect((await addTests(makeProject({}), "--no-package")).stdout).toContain("No script of the game was found");
});

test("Unity 2019.1 gets its own mark of a test assembly, and a later one is told of a missing test framework", async () => {
  const files = { ...farm, "Packages/manifest.json": { dependencies: {} } };
  const oldest = await addTests(makeProject(files, { unity: "2019.1.14f1" }));
  expect(oldest.asmdef("EditMode")).toMatchObject({
    references: ["Farm"],
    optionalUnityReferences: ["TestAssemblies"],
    defineConstraints: [],
  });
  expect(oldest.stdout).not.toContain("warning");

  const later = await addTests(makeProject(files, { unity: "2019.4.40f1" }));
  expect(later.asmdef("EditMode")).not.toHaveProperty("rootNamespace");
  expect(later.stdout).toMatch(/test-framework-missing[\s\S]*"com\.unity\.test-framework": "1\.1\.33"/);
});

test("a copy of the package that has no assertions is not relied on", async () => {
  const project = makeProject({
    ...farm,
    "Packages/com.playproof.unity/package.json": { name: "com.playproof.unity" },
  });
  expect((await addTests(project)).asmdef("EditMode").references).toEqual(["Farm", ...runners]);
  writeFiles(project, { "Assets/Editor/Mine.cs": "" });
  expect(hasAssertions(await assemblyOf(project, "Mine.cs"))).toBe(false);
});

test("an invalid asmdef stops it before anything is written", async () => {
  const project = makeProject({ "Assets/Game.asmdef": "{" });
  const before = snapshot(project);
  const { exitCode, stderr, stdout } = await init(project, ["--tests"]);
  expect([exitCode, snapshot(project)]).toEqual([3, before]);
  expect(stdout + stderr).toContain("Assets/Game.asmdef");
});

test.each([
  ["Café del Niño's", "CafeDelNinos"],
  ["農場", "Game"],
  ["class", "Class"],
  ["x".repeat(300), `X${"x".repeat(39)}`],
])("product name %# gives an identifier", (productName, identifier) => {
  expect(identifierOf({ kind: "project", productName })).toBe(identifier);
});
