import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { constraintHolds } from "../../dist/node/project/constraints.js";
import { readProject } from "../../dist/node/project/read.js";
import { librariesOf } from "../support/compile-ahead.js";
import { csc, netstandard } from "../support/csc.js";
import { checkout, copyExample } from "../support/example.js";
import { makeFolder } from "../support/project.js";

const unity = join(checkout, "unity");
const files = readdirSync(unity, { recursive: true }).map((name) => join(unity, name));
const definitions = files
  .filter((file) => file.endsWith(".asmdef"))
  .sort((a, b) => dirname(b).length - dirname(a).length);
const ownerOf = (file) => definitions.find((definition) => file.startsWith(dirname(definition)));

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
