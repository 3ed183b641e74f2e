import type { AssemblyFacts } from "../../headless/inspect.js";
import { NUNIT } from "../../project/definitions.js";
import { isTestRunner } from "../../project/link.js";
import type { Definition } from "../../project/survey.js";
import type { Assembly } from "./model.js";
import { asserts, scriptOf } from "./scripts.js";

export function holdsTests({ role }: Assembly): boolean {
  return role === "edit-tests" || role === "play-tests";
}

export function assemblyOf(definition: Definition, { files, tests }: AssemblyFacts, file?: string): Assembly {
  const { name, editorOnly } = definition.assembly;
  const asserting = files.filter(({ editor }) => asserts(editor));
  const testFiles = new Set([...tests.map((test) => test.file), ...asserting.map(({ path }) => path)]);
  const isForTests = file !== undefined && isTestAssembly(definition, testFiles.size / files.length);
  const role = isForTests ? (editorOnly ? "edit-tests" : "play-tests") : editorOnly ? "editor" : "game";
  const ships = definition.builds.some(({ isRelease }) => isRelease);
  const assembly: Assembly = { ...definition, name, role, file, ships, tests, scripts: [] };
  assembly.scripts = files.map((facts) => scriptOf(facts, assembly, isForTests || testFiles.has(facts.path)));
  return assembly;
}

/** A tool that runs tests references the framework too, so that alone does not tell. */
function isTestAssembly({ asmdef }: Definition, shareOfTests: number): boolean {
  if (asmdef.defineConstraints.includes("UNITY_INCLUDE_TESTS") || shareOfTests > 0.5) return true;
  const asksForFramework = asmdef.references.some(isTestRunner) || asmdef.precompiledReferences.includes(NUNIT);
  return /Tests?($|[^a-z])|(^|[^A-Za-z])tests?($|[^a-z])/.test(asmdef.name) && (shareOfTests > 0 || asksForFramework);
}
