import { existsSync } from "node:fs";
import { join } from "node:path";
import { constraintHolds } from "../../project/constraints.js";
import { readAsmdef } from "../../project/definitions.js";
import { OWN_PACKAGE } from "../../project/packages.js";
import { findPlayers } from "../built-player.js";
import { holdsTests } from "../code/assemblies.js";
import type { Script, Use } from "../code/model.js";
import { isUnder } from "../code/names.js";
import { isTestFramework, releaseUses } from "../code/scripts.js";
import type { Evidence, Found, Rule } from "../rule.js";

/** Playproof.Api is in every player, with nothing in it that runs. */
const BRIDGE = ["Playproof.Core", "Playproof.Runtime", "Playproof.Editor"];
const TEST_FRAMEWORK = [
  "nunit.framework",
  "UnityEngine.TestRunner",
  "Playproof.Assertions",
  "Playproof.Testing",
  "Playproof.VRChat",
];

const isBridge = (name: string): boolean => BRIDGE.some((space) => isUnder(name, space));

export const harnessInRelease: Rule = {
  name: "harness-in-release",
  finds: "Bridge or test code under release defines, or in a built player",
  check: (evidence) => [
    ...evidence.codebase.scripts.filter(({ assembly }) => !holdsTests(assembly)).flatMap(inScript),
    ...inDefines(evidence),
    ...inPackage(evidence),
    ...inBuild(evidence),
  ],
};

function inScript(script: Script): Found[] {
  const uses = releaseUses(script);
  const found = (use: Use, severity: Found["severity"], what: string, hint: string): Found => {
    const message = `${what} is compiled for release players: this script uses ${use.name}.`;
    return { severity, file: script.path, line: use.line, subject: what, message, hint };
  };
  const test = uses.find(({ kind, name }) => kind !== "import" && isTestFramework(name));
  const idle = test ? undefined : uses.find(({ name }) => isTestFramework(name));
  const bridge = uses.find(({ name }) => isBridge(name));
  return [
    test && found(test, "error", "Test code", "Move it to a test assembly, or put it inside #if UNITY_INCLUDE_TESTS."),
    idle && found(idle, "warning", "An import of the test framework", "Remove the import. Nothing here needs it."),
    bridge && found(bridge, "error", "Bridge code", "Put it inside #if UNITY_EDITOR || DEVELOPMENT_BUILD."),
  ].flatMap((each) => each ?? []);
}

/** Two symbols keep the bridge out of a release, and a project can define either for all builds. */
function inDefines({ survey: { project, sharedDefines, files } }: Evidence): Found[] {
  if (!Object.hasOwn(project.packageVersions, OWN_PACKAGE)) return [];
  return sharedDefines
    .filter(({ symbol }) => symbol === "DEVELOPMENT_BUILD" || symbol === "UNITY_EDITOR")
    .map(({ symbol, path }) => ({
      severity: "error",
      file: files.name(path),
      subject: symbol,
      line: (files.text(path) ?? "").split("\n").findIndex((text) => text.split(/\W/).includes(symbol)) + 1,
      message: `${symbol} is defined for every build, so release players get Playproof's bridge.`,
      hint: "Remove the symbol. Unity defines it where it belongs.",
    }));
}

/** A copy of the package that lies in the project can be edited. */
function inPackage({ survey: { packages, files } }: Evidence): Found[] {
  const folder = packages.find(({ name }) => name === OWN_PACKAGE)?.folder;
  const paths = folder ? ["Core", "Runtime"].map((part) => join(folder, part, `Playproof.${part}.asmdef`)) : [];
  return paths.filter(existsSync).flatMap((path): Found[] => {
    const asmdef = readAsmdef(files, path);
    if (!asmdef?.defineConstraints.every((each) => constraintHolds(each, new Set()))) return [];
    const message = `${asmdef.name} has lost its define constraint, so release players get Playproof's bridge.`;
    const hint = 'Restore "defineConstraints": ["UNITY_EDITOR || DEVELOPMENT_BUILD"].';
    return [{ severity: "error", file: files.name(path), line: 1, subject: asmdef.name, message, hint }];
  });
}

function inBuild({ build, survey, codebase }: Evidence): Found[] {
  if (build === undefined) return [];
  const tests = [...TEST_FRAMEWORK, ...codebase.assemblies.filter(holdsTests).map(({ name }) => name)];
  return findPlayers(build).flatMap((player) =>
    [...BRIDGE, ...tests].flatMap((name): Found[] => {
      const proof = player.proofOf(name);
      if (!proof) return [];
      const [what, hint] = isBridge(name)
        ? ["Playproof's bridge", "Build with Development Build off."]
        : ["test code", "Build without test assemblies, and give each test asmdef the constraint UNITY_INCLUDE_TESTS."];
      const message = `The built player holds ${name}, which is ${what}.`;
      return [{ severity: "error", file: survey.files.name(proof), line: 1, subject: name, message, hint }];
    }),
  );
}
