import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { audit, editTests } from "./audit.js";

const guid = (digit) => digit.repeat(32);
const meta = (digit, more = "") => `fileFormatVersion: 2\nguid: ${guid(digit)}\n${more}`;
const aTest = (name) => `public class ${name} { [NUnit.Framework.Test] public void Runs() {} }`;
const component = (script, identifier = "") =>
  `--- !u!114 &1\nMonoBehaviour:\n  m_Script: ${script}\n  m_Name: \n  m_EditorClassIdentifier: ${identifier}\n`;
const source = (digit) => `{fileID: 11500000, guid: ${guid(digit)}, type: 3}`;
const manifest = (more) => ({
  "Packages/manifest.json": { dependencies: { "com.unity.test-framework": "1.4.6", ...more } },
});

const project = makeProject({
  "Assets/Game/Game.asmdef": { name: "Game", references: ["Helper", "Helpers", "Sound"] },
  "Assets/Game/Player.cs": `public class Player : UnityEngine.MonoBehaviour { void Save() => UnityEngine.PlayerPrefs.SetInt("a", 1); }`,
  "Assets/Sound/Sound.asmdef": { name: "Sound", references: ["Music"] },
  "Assets/Sound/Sound.cs": "class Sound {}",
  "Assets/Music/Music.asmdef": { name: "Music", references: ["Sound"] },
  "Assets/Music/Music.cs": "class Music {}",
  "Assets/Helpers/Helpers.asmdef": editTests("Helpers", { includePlatforms: [] }),
  "Assets/Helpers/Helpers.cs": "class Helpers {}",
  "Assets/Leaky/Leaky.asmdef": { name: "Leaky", autoReferenced: false, references: ["Helpers"] },
  "Assets/Leaky/Leaky.cs": aTest("Leaky"),
  "Assets/Open/Open.asmdef": editTests("Open", { autoReferenced: true, defineConstraints: [] }),
  "Assets/Open/Open.cs": aTest("CatalogueTests"),
  "Assets/Legacy/Legacy.asmdef": { name: "Legacy", optionalUnityReferences: ["TestAssemblies"] },
  "Assets/Legacy/Legacy.cs": `[NUnit.Framework.Ignore("Later")] ${aTest("PersistenceTests")}
    [NUnit.Framework.Category("Playability")] ${aTest("Long")}`,
  "Assets/Runner/Runner.asmdef": {
    name: "Runner",
    includePlatforms: ["Editor"],
    references: ["UnityEditor.TestRunner"],
  },
  "Assets/Runner/Runner.cs": "class Runner {}",

  "Assets/Game/Player.cs.meta": meta("1"),
  "Assets/Art.meta": meta("a", "folderAsset: yes\n"),
  "Assets/Art/Bare.png": "",
  "Assets/Art/Copy.png": "",
  "Assets/Art/Copy.png.meta": meta("B"),
  "Assets/Art/Hero.png": "",
  "Assets/Art/hero.PNG.meta": `\uFEFF${meta("b").replaceAll("\n", "\r\n")}`,
  "Assets/Art/Merged.png": "",
  "Assets/Art/Merged.png.meta": `<<<<<<< ours\n${meta("c")}=======\n${meta("d")}>>>>>>> theirs\n`,
  "Assets/Art/Gone.cs.meta": meta("2"),
  "Assets/Art/Empty.meta": meta("e", "folderAsset: yes\n"),
  "Assets/Art/.hidden": "",
  "Assets/Art/Drafts~/sketch.png": "",
  "Assets/Art/Native.bundle.meta": meta("f"),
  "Assets/Art/Native.bundle/Contents/Info.plist": "",
  "Assets/Art/Game.Unity.meta": meta("7"),
  "Assets/Art/Game.Unity/.keep": "",
  "Assets/Art/Binary.prefab.meta": meta("8"),
  "Assets/Art/Binary.prefab": new Uint8Array([0, 0, 1]),
  "Assets/Art/Main.unity.meta": meta("9"),
  "Assets/Art/Main.unity": [
    "%YAML 1.1\n",
    component(source("1"), "Game::Player"),
    component(source("2")),
    component(source("3"), "Game::Enemy"),
    component(source("4")),
    component("{fileID: 0}"),
    component("{fileID: 0}", "Game::Nested"),
    component(`{fileID: -765806418, guid: ${guid("5")}, type: 3}`),
    component(source("2")),
  ].join(""),
});
const inArt = (found) => found.filter((each) => each.startsWith("Assets/Art/"));
const mainScene = (...lines) => lines.map((line) => `Assets/Art/Main.unity:${line} error`);

let first;
beforeAll(async () => {
  first = await audit(project, []);
});

test("test-asmdef finds what reaches a player or is auto-referenced, and no Editor tool or older test assembly", () => {
  expect(first.of("test-asmdef")).toEqual(["Assets/Leaky/Leaky.asmdef:1 error", "Assets/Open/Open.asmdef:7 warning"]);
});

test("assembly-graph finds a cycle, a missing reference and production code that references tests", () => {
  expect(
    first.findings("assembly-graph").map(({ file, line, severity, message }) => [`${file}:${line}`, severity, message]),
  ).toEqual([
    ["Assets/Game/Game.asmdef:5", "error", "Game references the test assembly Helpers."],
    [
      "Assets/Music/Music.asmdef:4",
      "error",
      "These assemblies reference each other in a circle: Sound -> Music -> Sound.",
    ],
    ["Assets/Game/Game.asmdef:4", "warning", expect.stringContaining('Game references "Helper"')],
  ]);
  expect(first.exitCode).toBe(1);
  expect(first.report.remarks).toContain("No test was run, because assemblies in a circle do not compile.");
  expect(first.report.assemblies).toContainEqual(expect.objectContaining({ name: "Music", references: ["Sound"] }));
});

test("broken-asset finds missing and orphaned .meta files, a duplicate GUID and lost scripts", () => {
  expect(inArt(first.of("broken-asset"))).toEqual(
    [
      "Assets/Art/Bare.png:1 warning",
      "Assets/Art/Gone.cs.meta:1 warning",
      "Assets/Art/Merged.png.meta:1 warning",
      "Assets/Art/hero.PNG.meta:2 error",
      ...mainScene(9, 14, 19, 24),
    ].sort(),
  );
  expect(first.report.remarks.join()).toContain("were not checked for lost scripts: Assets/Art/Binary.prefab.");
});

test("missing-test-kind goes by names and categories, counts no ignored test, and says that it guesses", () => {
  expect(
    first
      .findings("missing-test-kind")
      .map(({ subject, message }) => [subject, message.endsWith("a guess from the tests' names.")])
      .sort(),
  ).toEqual([
    ["persistence", true],
    ["wiring", true],
  ]);
});

test("an absent package is no evidence of a lost script or a missing reference", async () => {
  writeFiles(project, manifest({ "com.example.kit": "1.0.0" }));
  const { of, report } = await audit(project);
  expect(of("broken-asset").filter((each) => each.includes("Main.unity"))).toEqual(mainScene(14, 24, 9));
  expect(of("assembly-graph").filter((each) => each.endsWith("warning"))).toEqual([]);
  expect(report.remarks.join()).toContain("1 script that scenes use is not on disk, and may be in an absent package.");

  const cached = "Library/PackageCache/com.example.kit@1.0.0";
  writeFiles(project, {
    [`${cached}/package.json`]: { name: "com.example.kit", version: "1.0.0" },
    [`${cached}/Kit.cs`]: "",
    [`${cached}/Kit.cs.meta`]: meta("4"),
  });
  const opened = await audit(project);
  expect(opened.of("broken-asset").filter((each) => /Main\.unity|Library/.test(each))).toEqual(mainScene(14, 24, 9));
  expect(opened.report.remarks.join()).not.toContain("absent package");
});

describe("harness-in-release", () => {
  const mono = (...names) =>
    Object.fromEntries(["UnityEngine.CoreModule", ...names].map((name) => [`Game_Data/Managed/${name}.dll`, ""]));
  const il2cpp = (...names) => ({
    "Game_Data/il2cpp_data/Metadata/global-metadata.dat": Buffer.concat([
      Buffer.from([0xaf, 0x1b, 0xb1, 0xfa]),
      Buffer.from(`\0${["UnityEngine.CoreModule", ...names].join(".dll\0")}.dll\0`),
    ]),
    "Game_BackUpThisFolder_ButDontShipItWithYourGame/Managed/UnityEngine.dll": "",
    "Game_BackUpThisFolder_ButDontShipItWithYourGame/Managed/Playproof.Editor.dll": "",
  });

  test.for([
    ["Mono", mono],
    ["IL2CPP", il2cpp],
  ])("finds the bridge and tests in a %s player, and not Playproof.Api", async ([, player]) => {
    const build = makeFolder(
      player("Game", "Playproof.Api", "Not.Playproof.Core", "Playproof.Runtime", "nunit.framework", "Leaky"),
    );
    const { findings } = await audit(project, ["--static", "--build", build]);
    expect(
      findings("harness-in-release")
        .map(({ subject }) => subject)
        .sort(),
    ).toEqual(["Leaky", "Playproof.Runtime", "nunit.framework"]);
  });

  test.for([
    [{ "game.apk": "" }, "holds no Mono or IL2CPP player"],
    [{ "Data/global-metadata.dat": "encrypted" }, "is not IL2CPP metadata that can be read"],
  ])("never passes a build that it cannot read: %j", async ([files, cause]) => {
    const { exitCode, stderr } = await audit(project, ["--static", "--build", makeFolder(files)]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain(cause);
  });

  test("finds a symbol or an edit that lets the bridge into releases", async () => {
    const own = "Packages/com.playproof.unity";
    writeFiles(project, {
      [`${own}/package.json`]: { name: "com.playproof.unity", version: "0.1.0" },
      [`${own}/Core/Playproof.Core.asmdef`]: {
        name: "Playproof.Core",
        defineConstraints: ["UNITY_EDITOR || DEVELOPMENT_BUILD"],
      },
      [`${own}/Runtime/Playproof.Runtime.asmdef`]: { name: "Playproof.Runtime" },
      "Assets/csc.rsp": "-define:MY_DEVELOPMENT_BUILD\n-define:DEVELOPMENT_BUILD",
    });
    expect((await audit(project)).of("harness-in-release")).toEqual([
      "Assets/csc.rsp:2 error",
      `${own}/Runtime/Playproof.Runtime.asmdef:1 error`,
    ]);
    rmSync(join(project, own), { recursive: true });
    expect((await audit(project)).of("harness-in-release")).toEqual([]);
  });
});
