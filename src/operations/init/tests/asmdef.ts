import { basename, join } from "node:path";
import { ASSERTIONS, isAssertions } from "../../../project/assertions.js";
import { NUNIT, TEST_RUNNERS } from "../../../project/definitions.js";
import { projectPath } from "../../../project/files.js";
import type { ScriptAssembly } from "../../../project/model.js";
import type { Target } from "../../../project/targets.js";
import { isAtLeast } from "../../../project/versions.js";
import { isWithin } from "../../../shared/is-within.js";
import type { TestMode } from "../../../shared/results.js";
import { isTestAssembly, modeOf, type OwnCode } from "./own-code.js";

/** Unity gives these to every assembly that needs them. */
const IMPLICIT = ["UnityEngine.UI", "UnityEditor.UI", ...TEST_RUNNERS.values()];

export interface TestAssembly {
  name: string;
  namespace: string;
  mode: TestMode;
  withAssertions: boolean;
}

/** The game's assemblies that the tests of a mode are about. */
export function subjectsOf(code: OwnCode, mode: TestMode): Target[] {
  // An assembly that rewrites IL is for the compiler alone.
  return code.game.filter(
    (target) => (mode === "edit" || modeOf(target) === "play") && !/^Unity\..*\.CodeGen$/.test(target.asmdef.name),
  );
}

export function asmdefText(code: OwnCode, { name, namespace, mode, withAssertions }: TestAssembly): string {
  const { unityVersion } = code.project;
  const subjects = subjectsOf(code, mode);
  const references = [...referencesOf(code, subjects, mode), ...(withAssertions ? [ASSERTIONS] : [])];
  const libraries = librariesOf(code, subjects);
  // Before 2019.2 the test framework was part of the Editor, and one field brought all of it.
  const isPackaged = isAtLeast(unityVersion, 2019, 2);
  const asmdef = {
    name,
    rootNamespace: isAtLeast(unityVersion, 2020, 2) ? namespace : undefined,
    references: isPackaged ? [...references, ...TEST_RUNNERS.values()] : references,
    optionalUnityReferences: isPackaged ? undefined : ["TestAssemblies"],
    includePlatforms: mode === "edit" ? ["Editor"] : [],
    overrideReferences: true,
    precompiledReferences: isPackaged ? [NUNIT, ...libraries] : libraries,
    autoReferenced: false,
    defineConstraints: isPackaged ? ["UNITY_INCLUDE_TESTS"] : [],
  };
  return `${JSON.stringify(asmdef, null, 4)}\n`;
}

/** References are not transitive, and a test cannot call a method whose signature has a type that it cannot see. */
function referencesOf(code: OwnCode, subjects: Target[], mode: TestMode): string[] {
  const { assemblies } = code.project;
  const defined = subjects.filter(({ file }) => file);
  const theirs = defined.flatMap((target) => [
    ...(compiledAs(code, target)?.references ?? []),
    // Unity wants one form in a list, and the GUID of a package that is not on disk has no name.
    ...target.asmdef.references.filter((reference) => !/^(guid:|$)/i.test(reference)),
  ]);
  const isForEditor = (name: string) => assemblies.some((each) => each.name === name && each.editorOnly);
  const isForTests = (name: string) =>
    code.targets.defined.some((each) => each.asmdef.name === name && isTestAssembly(each));
  const names = [...defined.map(({ asmdef }) => asmdef.name), ...hostedLibraries(code), ...theirs];
  return [...new Set(names)].filter(
    (name) =>
      !IMPLICIT.includes(name) && !isAssertions(name) && !isForTests(name) && (mode === "edit" || !isForEditor(name)),
  );
}

/** A project with no game is there to develop a library, in Plugins or as an embedded package. */
export function hostedLibraries({ game, project }: OwnCode): string[] {
  if (game.length > 0) return [];
  const isHere = (file: string) => ["Assets", "Packages"].some((name) => isWithin(join(project.root, name), file));
  return project.assemblies
    .filter(({ definitionFile, usesTestRunner }) => definitionFile && isHere(definitionFile) && !usesTestRunner)
    .map(({ name }) => name);
}

/** `overrideReferences` hides every DLL that is not named. Of the registry's many, only those that the game asks for are. */
function librariesOf(code: OwnCode, subjects: Target[]): string[] {
  const { root, packageVersions } = code.project;
  const hasJson = Object.hasOwn(packageVersions, "com.unity.nuget.newtonsoft-json");
  const names = subjects.flatMap((target) => {
    if (target.asmdef.overrideReferences) return target.asmdef.precompiledReferences;
    const own = (compiledAs(code, target)?.plugins ?? [])
      .filter((path) => !isWithin(join(root, "Library"), path))
      // In the Editor a runtime assembly sees these too, but its signatures cannot have their types.
      .filter((path) => modeOf(target) === "edit" || !/\/Editor\//i.test(projectPath(root, path)));
    return [...own.map((path) => basename(path)), ...(hasJson ? ["Newtonsoft.Json.dll"] : [])];
  });
  return [...new Set(names)].filter((name) => name !== "").sort();
}

function compiledAs({ project }: OwnCode, { asmdef }: Target): ScriptAssembly | undefined {
  return project.assemblies.find(({ name }) => name === asmdef.name);
}
