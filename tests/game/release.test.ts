import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { constraintHolds } from "../../dist/node/project/constraints.js";
import { readProject } from "../../dist/node/project/read.js";
import { librariesOf } from "../support/compile-ahead.js";
import { csc, netstandard } from "../support/csc.js";
import { checkout, copyExample } from "../support/example.js";
import { makeFolder } from "../support/project.js";

const unity = join(checkout, "unity");
const files = readdirSync(unity, { recursive: true }).map((name) => join(unity, name));
const definitions = files.filter((file) => file.endsWith(".asmdef"));
const owners = files.filter((file) => /\.asm(d|r)ef$/.test(file)).sort((a, b) => dirname(b).length - dirname(a).length);

function ownerOf(file) {
  const owner = owners.find((each) => file.startsWith(dirname(each) + sep));
  if (!owner?.endsWith(".asmref")) return owner;
  return definitions.find((each) => basename(each, ".asmdef") === JSON.parse(readFileSync(owner, "utf8")).reference);
}

/** The package's assemblies that Unity puts in a player with these defines, each with its scripts. */
function inPlayer(defines) {
  return definitions.flatMap((definition) => {
    const { name, includePlatforms = [], defineConstraints = [] } = JSON.parse(readFileSync(definition, "utf8"));
    const isIn =
      includePlatforms.length === 0 && defineConstraints.every((each) => constraintHolds(each, new Set(defines)));
    return isIn
      ? [{ name, sources: files.filter((file) => file.endsWith(".cs") && ownerOf(file) === definition) }]
      : [];
  });
}

test("a release build has no bridge code, and the example still compiles, with no trace of what it exposes", async () => {
  expect(files.filter((file) => file.endsWith(".cs") && !ownerOf(file))).toEqual([]);
  expect(
    inPlayer(["DEVELOPMENT_BUILD"])
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["Playproof.Api", "Playproof.Core", "Playproof.Runtime"]);
  const [api, ...others] = inPlayer([]);
  expect([api.name, others]).toEqual(["Playproof.Api", []]);
  const library = join(makeFolder(), "Playproof.Api.dll");
  await csc(library, api.sources, [netstandard], ["-target:library"]);
  expect(readFileSync(library, "latin1")).not.toMatch(
    /System\.Net|System\.IO|Socket|Process|BindingFlags|MethodInfo|GameBridge/,
  );

  const root = copyExample();
  const project = await readProject(root);
  const gameIn = async (defines) => {
    const assemblies = project.assemblies
      .filter(({ name }) => !name.includes("Tests"))
      .map(({ usesBridge, ...assembly }) => ({
        ...assembly,
        plugins: usesBridge ? [library] : [],
        defines: [
          ...assembly.defines.filter((each) => !/^(UNITY_EDITOR|UNITY_INCLUDE_TESTS|DEBUG)/.test(each)),
          ...defines,
        ],
      }));
    const libraries = await librariesOf({ ...project, assemblies });
    return readFileSync(libraries.find(({ name }) => name === "Colony.Game").path, "latin1");
  };
  const traces = ["Playproof.Api", "GameCommandAttribute", "SaveFinished", "Starts a colony"];
  const [development, release] = [await gameIn(["DEVELOPMENT_BUILD"]), await gameIn([])];
  expect(traces.filter((trace) => development.includes(trace))).toEqual(traces);
  expect([traces.filter((trace) => release.includes(trace)), release.includes("GameSession")]).toEqual([[], true]);
});

test("no player or world build has the Play Mode base class or anything for VRChat", async () => {
  // All that a world's project and the package's own version defines set. Only a test player has UNITY_INCLUDE_TESTS.
  const ofWorld = [
    "VRC_SDK_VRCSDK3",
    "UDON",
    "VRC_ENABLE_PLAYER_PERSISTENCE",
    "UNITY_TESTS_FRAMEWORK",
    "PLAYPROOF_WORLDS_SDK",
  ];
  const namesIn = (defines) =>
    inPlayer([...ofWorld, ...defines])
      .map(({ name }) => name)
      .sort();
  expect(namesIn([])).toEqual(["Playproof.Api"]);
  expect(namesIn(["DEVELOPMENT_BUILD"])).toEqual(["Playproof.Api", "Playproof.Core", "Playproof.Runtime"]);
  expect(namesIn(["DEVELOPMENT_BUILD", "UNITY_INCLUDE_TESTS"])).toEqual([
    "Playproof.Api",
    "Playproof.Core",
    "Playproof.Runtime",
    "Playproof.Testing",
  ]);
  expect(namesIn(["UNITY_EDITOR", "UNITY_INCLUDE_TESTS"])).toContain("Playproof.VRChat");
  expect(
    inPlayer(["UNITY_EDITOR", "UNITY_INCLUDE_TESTS", "UNITY_TESTS_FRAMEWORK"]).map(({ name }) => name),
  ).not.toContain("Playproof.VRChat");

  const traces = /TestLifecycle|PlayModeTest|GameDriver|WorldSession|EventAllowlist|ClientSim|\bVRC\./;
  const [runtime, ...portable] = inPlayer([...ofWorld, "DEVELOPMENT_BUILD"]).sort((a, b) =>
    b.name.localeCompare(a.name),
  );
  const library = join(makeFolder(), "Development.dll");
  await csc(
    library,
    portable.flatMap(({ sources }) => sources),
    [netstandard],
    ["-target:library", "-define:DEVELOPMENT_BUILD"],
  );
  const image = readFileSync(library, "latin1");
  expect([image.includes("GameBridge"), traces.exec(image)?.[0]]).toEqual([true, undefined]);
  // It needs the engine to compile.
  expect(runtime.sources.filter((file) => traces.test(readFileSync(file, "utf8")))).toEqual([]);
});
