import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readProject } from "../../dist/node/project/read.js";
import { checkWorld } from "../../dist/node/project/vrchat/check.js";
import { playproof } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeProject } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";

const LAYERS =
  `Default,TransparentFX,Ignore Raycast,Item,Water,UI,reserved6,reserved7,Interactive,Player,PlayerLocal,Environment,UiMenu,Pickup,PickupNoEnvironment,StereoLeft,StereoRight,Walkthrough,MirrorReflection,InternalUI,HardwareObjects,reserved4`.split(
    ",",
  );
const ROWS =
  "37afd7 37afd7 37afd7 8 37afd7 c0 3ffff7 3ffff7 37afd7 3409d7 3409d7 37afd7 c0 3e9d7 20c0 37a9d7 37a9d7 37a9d7 378fd7 c0 378fd7 378fd7"
    .split(" ")
    .map((row) => Number.parseInt(row, 16));

const layersOf = (names) => `  layers:\n${names.map((name) => `  - ${name}\n`).join("")}`;
const axesOf = (count, dead = "0.001") =>
  `  m_Axes:\n${Array.from({ length: count }, (_, index) => `  - serializedVersion: 3\n    m_Name: Axis ${index}\n    negativeButton: \n    dead: ${index === 1 ? dead : 0}\n`).join("")}`;
/** The layers above VRChat's collide with everything. */
const matrixOf = (rows) =>
  Buffer.from(Uint32Array.from({ length: 32 }, (_, layer) => (rows[layer] ?? -1) | 0xffc00000).buffer).toString("hex");
const locked = (version, more = {}) => ({
  "Packages/vpm-manifest.json": {
    dependencies: { "com.vrchat.worlds": { version: "3.1.0" } },
    locked: { "com.vrchat.worlds": { version }, ...more },
  },
});
const manifestWith = (dependencies) => ({
  "Packages/manifest.json": { dependencies: { "com.unity.test-framework": "1.1.33", ...dependencies } },
});
const withoutPlayproof = manifestWith({});

const right = {
  ...locked("3.10.3"),
  ...manifestWith({ "com.playproof.unity": `file:${join(checkout, "unity")}` }),
  "ProjectSettings/ProjectSettings.asset":
    "PlayerSettings:\n  companyName: Acme\n  productName: World\n  activeInputHandler: 2\n",
  "ProjectSettings/AudioManager.asset":
    "AudioManager:\n  m_SpatializerPlugin: OculusSpatializer\n  m_AmbisonicDecoderPlugin: OculusSpatializer\n",
  "ProjectSettings/InputManager.asset": `InputManager:\n${axesOf(86)}`,
  "ProjectSettings/TagManager.asset": `TagManager:\n${layersOf([...LAYERS, "Mine", ...Array(9).fill("")])}`,
  "ProjectSettings/DynamicsManager.asset": `PhysicsManager:\n  m_LayerCollisionMatrix: ${matrixOf(ROWS)}\n`,
};
const wrong = {
  "ProjectSettings/ProjectSettings.asset": "PlayerSettings:\n  activeInputHandler: 1\n",
  "ProjectSettings/AudioManager.asset":
    "AudioManager:\n  m_SpatializerPlugin: OculusSpatializer\n  m_AmbisonicDecoderPlugin: \n",
  "ProjectSettings/InputManager.asset": `InputManager:\n${axesOf(87)}`,
  "ProjectSettings/TagManager.asset": `TagManager:\n${layersOf(LAYERS.with(3, "reserved3"))}`,
  "ProjectSettings/DynamicsManager.asset": `PhysicsManager:\n  m_LayerCollisionMatrix: ${matrixOf(ROWS.with(3, 0))}\n`,
};
const installed = (version, files = {}) => ({
  "Packages/com.vrchat.worlds/package.json": { name: "com.vrchat.worlds", version },
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`Packages/com.vrchat.worlds/${path}`, text])),
});

function makeWorld(files = {}) {
  const all = Object.entries({ ...right, ...files }).filter(([, content]) => content !== undefined);
  return makeProject(Object.fromEntries(all), { unity: "2022.3.22f1" });
}

const check = async (files) => checkWorld(await readProject(makeWorld(files)));
const placesOf = ({ problems }) => problems.map(({ code, file, line }) => `${code} ${file}:${line}`);

describe("the files of a world", () => {
  test("raise no alarm when they are right, however they are saved", async () => {
    const asOnWindows = Object.entries(right).map(([path, content]) => [
      path.replace("TagManager", "tagmanager"),
      `\uFEFF${typeof content === "string" ? content : JSON.stringify(content, null, "\t")}`.replaceAll("\n", " \r\n"),
    ]);
    for (const files of [{}, { "ProjectSettings/TagManager.asset": undefined, ...Object.fromEntries(asOnWindows) }])
      expect(await check(files)).toEqual({ version: "3.10.3", problems: [], unchecked: [] });
  });

  test("name each wrong setting, its line and its fix", async () => {
    expect(
      (await check(wrong)).problems.map(({ file, line, message, hint }) => `${file}:${line} ${message} ${hint}`),
    ).toEqual([
      expect.stringMatching(/ProjectSettings.asset:2 Active Input Handling .* set it to Both/),
      expect.stringMatching(/AudioManager.asset:2 .* Set Audio Spatializer/),
      expect.stringMatching(
        /InputManager.asset:2 There are 87 input axes, and VRChat has 86.* Apply VRChat Input Axes/,
      ),
      expect.stringMatching(/TagManager.asset:2 .*: 3 must be Item, so .* Setup Layers/),
      expect.stringMatching(/DynamicsManager.asset:2 .* in 1 pair of layers.* Setup Collision Matrix/),
    ]);
  });

  test("are held to a later SDK's own files, and without those to nothing that may have changed", async () => {
    expect(await check({ ...wrong, ...locked("3.11.0") })).toMatchObject({
      problems: { length: 2 },
      unchecked: ["input axes", "layers", "collision matrix"],
    });
    const pairs = Buffer.from(
      Uint8Array.from({ length: 1024 }, (_, index) => ((ROWS.with(3, 0)[index >> 5] ?? 0) >> (index & 31)) & 1),
    );
    const later = (dead) => ({
      ...installed("3.11.0", {
        "Integrations/ClientSim/Editor/Resources/ClientSimInputManager.asset": `MonoBehaviour:\n${axesOf(87, dead)}`,
      }),
      "Packages/com.vrchat.base/Runtime/VRCSDK/Dependencies/VRChat/Resources/VRCProjectSettings.prefab": `MonoBehaviour:\n${layersOf(LAYERS.with(3, "reserved3"))}  layerCollisionArr: ${pairs.toString("hex")}\n`,
    });
    expect(await check({ ...wrong, ...later(".00100000005") })).toMatchObject({
      problems: { length: 2 },
      unchecked: [],
    });
    expect((await check({ ...wrong, ...later("0.2") })).problems[2].message).toContain("not VRChat's: Axis 1,");
  });

  test("that are binary, missing or in conflict are listed as not checked", async () => {
    const unreadable = {
      "ProjectSettings/AudioManager.asset": Buffer.of(0, 0, 1),
      "ProjectSettings/InputManager.asset": undefined,
      "ProjectSettings/TagManager.asset": `<<<<<<< HEAD\n${wrong["ProjectSettings/TagManager.asset"]}`,
    };
    expect(await check(unreadable)).toMatchObject({ problems: [], unchecked: ["audio", "input axes", "layers"] });
  });

  test.for([
    ["a locked 3.8.1", locked("3.8.1"), ["vrchat-sdk-old Packages/vpm-manifest.json:8"]],
    ["a beta of 3.8.2", locked("3.8.2-beta.1"), ["vrchat-sdk-old Packages/vpm-manifest.json:8"]],
    ["a locked 3.8.2", locked("3.8.2"), []],
    [
      "an installed 3.7.6, whatever is locked",
      installed("3.7.6"),
      ["vrchat-sdk-old Packages/com.vrchat.worlds/package.json:3"],
    ],
    [
      "only a range",
      { "Packages/vpm-manifest.json": { dependencies: { "com.vrchat.worlds": { version: "3.x.x" } } } },
      [],
    ],
    [
      "an SDK in Assets",
      {
        "Packages/vpm-manifest.json": undefined,
        "Assets/VRCSDK/version.txt": "2022.02.16.19.13",
        "Assets/Udon/.keep": "",
      },
      ["vrchat-sdk-old Assets/VRCSDK/version.txt:1"],
    ],
    ["nothing that keeps the runner's listeners", withoutPlayproof, ["vrchat-listeners Packages/vpm-manifest.json:8"]],
    [
      "another package that is not on disk",
      manifestWith({ "org.example.tools": "1.0.0" }),
      ["vrchat-listeners Packages/vpm-manifest.json:8"],
    ],
    ["a test framework that needs none", manifestWith({ "com.unity.test-framework": "1.4.5" }), []],
    [
      "a script of its own that may keep them",
      { ...withoutPlayproof, "Assets/Editor/Keep.cs": 'class Keep { const string Of = "VRC.Core.UnityEventFilter"; }' },
      [],
    ],
    [
      "a test kit that is not on disk",
      { ...withoutPlayproof, ...locked("3.10.3", { "org.example.test-kit": { version: "1.0.0" } }) },
      [],
    ],
    [
      "an SDK that has moved its allowlist",
      installed("3.10.3", { "Runtime/VRCSDK/SDK3/UnityEventFilter.cs": "class UnityEventFilter { }" }),
      ["vrchat-listeners Packages/com.vrchat.worlds/package.json:3"],
    ],
  ])("show %s", async ([, files, places]) => {
    expect(placesOf(await check(files))).toEqual(places);
  });

  test("that are not valid JSON leave the version as not checked", async () => {
    const manifest = '{ "locked": { "com.vrchat.worlds": { "version": "3.7.6", } } }';
    expect((await check({ "Packages/vpm-manifest.json": manifest })).unchecked).toContain("the SDK's version");
  });

  test("are not sought in an avatar's project", async () => {
    expect(
      await check({
        ...wrong,
        "Packages/vpm-manifest.json": { locked: { "com.vrchat.avatars": { version: "3.1.0" } } },
      }),
    ).toBeUndefined();
  });
});

describe("from the command line", () => {
  const testAssembly = (name, more) => ({
    name,
    references: ["UnityEngine.TestRunner", "Playproof.Testing", "Playproof.VRChat"],
    defineConstraints: ["UNITY_INCLUDE_TESTS"],
    ...more,
  });
  const tests = {
    "Assets/Play/Play.asmdef": testAssembly("Play"),
    "Assets/Play/DoorTests.cs": `using System.Collections; using Playproof.VRChat; using UnityEngine.TestTools;
      public class DoorTests : WorldTest { [UnityTest] public IEnumerator Opens() { yield return World.Start(); } }`,
    "Assets/Edit/Edit.asmdef": testAssembly("Edit", { includePlatforms: ["Editor"] }),
    "Assets/Edit/MathTests.cs":
      "public class MathTests { [NUnit.Framework.Test] public void Adds() { NUnit.Framework.Assert.AreEqual(2, 1 + 1); } }",
  };
  const scripted = [
    { assembly: "Edit", name: "MathTests.Adds" },
    {
      assembly: "Play",
      name: "DoorTests.Opens",
      mode: "play",
      deletes: ["ClientSimStorage/PlayerData"],
      writes: { "ClientSimStorage/new.json": "{}" },
    },
  ];
  const run = async (project, unity, ...flags) => {
    const { stdout, exitCode } = await playproof(
      ["test", "--mode", "all", "--unity", unity.executable, "--reporter", "json", ...flags, project],
      { env: unity.env },
    );
    return { exitCode, ...JSON.parse(stdout) };
  };

  test("doctor and audit fail on an old SDK and on a wrong setting", async () => {
    const [old, misconfigured] = [
      makeWorld(locked("3.7.6")),
      makeWorld({ ...tests, "ProjectSettings/AudioManager.asset": wrong["ProjectSettings/AudioManager.asset"] }),
    ];
    expect(await playproof(["doctor", old])).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(/FAIL +VRChat\n.*vrchat-sdk-old: The VRChat Worlds SDK is 3.7.6/),
    });
    const { stdout, exitCode } = await playproof(["audit", "--static", "--reporter", "json", misconfigured]);
    const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === "error");
    expect([exitCode, errors]).toMatchObject([
      1,
      [{ rule: "vrchat-setup", file: "ProjectSettings/AudioManager.asset", line: 2 }],
    ]);
  });

  test.runIf(standInRuns)("test refuses a Play Mode run that would hang, and still runs the rest", async () => {
    const [project, unity] = [makeWorld({ ...tests, ...locked("3.8.1") }), makeUnity({ tests: scripted })];
    const refused = {
      exitCode: 6,
      summary: { passed: 1, needsEditor: 1 },
      problems: [{ code: "vrchat-sdk-old", message: expect.stringContaining("never finishes") }],
    };
    expect(await run(project, unity, "--editor")).toMatchObject(refused);
    expect(unity.ran()).toEqual(["MathTests.Adds"]);
  });

  test.runIf(standInRuns)("test gives the developer's ClientSim saves back", async () => {
    const save = "ClientSimStorage/PlayerData/PlayerData_1_World.json";
    const [project, unity] = [makeWorld({ ...tests, [save]: '{"coins":7}' }), makeUnity({ tests: scripted })];
    expect(await run(project, unity)).toMatchObject({ exitCode: 0, summary: { passed: 2 } });
    expect([readFileSync(join(project, save), "utf8"), existsSync(join(project, "ClientSimStorage/new.json"))]).toEqual(
      ['{"coins":7}', false],
    );
  });
});
