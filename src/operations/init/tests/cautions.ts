import { join } from "node:path";
import { inAnyCase, projectPath } from "../../../project/files.js";
import type { UnityProject } from "../../../project/model.js";
import type { Target } from "../../../project/targets.js";
import { isAtLeast } from "../../../project/versions.js";
import type { TestMode } from "../../../shared/results.js";
import { plural, someOf } from "../../../shared/wording.js";
import type { Step } from "../step.js";
import { hostedLibraries, subjectsOf } from "./asmdef.js";
import type { Home } from "./home.js";
import { modeOf, type OwnCode } from "./own-code.js";

const FRAMEWORK = "com.unity.test-framework";
const NO_PREDEFINED = "An asmdef cannot reference Assembly-CSharp";

/** Says so if the tests in `home` cannot see all of the game. */
export function sightCaution(code: OwnCode, mode: TestMode, { assembly }: Home): Step["warning"] {
  const runtime = subjectsOf(code, mode).filter((target) => modeOf(target) === "play");
  const loose = runtime.filter(({ file }) => !file).flatMap(({ scripts }) => scripts);
  const unseen = runtime.filter((target) => target.file && assembly && !sees(assembly, target));
  const names = someOf(unseen.map(({ asmdef }) => asmdef.name));
  const warn = (message: string, hint: string) => ({ code: "tests-cannot-see", message, hint });

  if (assembly && !assembly.file) {
    const message = `${NO_PREDEFINED}, which holds your game, so these tests are in an Editor folder with no asmdef.`;
    const hint = "They run as they are. Once the game has an asmdef, they can have one too.";
    if (unseen.length === 0) return { code: "tests-without-asmdef", message, hint };
    return warn(`${message} There they cannot see ${names}.`, "Switch Auto Referenced on in those asmdefs.");
  }
  if (unseen.length > 0) {
    const hint = `Add that to "references" in ${projectPath(code.project.root, assembly?.file ?? "")}.`;
    return warn(`These tests are in ${assembly?.asmdef.name}, which does not reference ${names}.`, hint);
  }
  const remedy = 'an asmdef, and add its name to "references" in the tests\' asmdef.';
  if (loose.length > 0) {
    const first = projectPath(code.project.root, loose[0] ?? "");
    const meanwhile = mode === "play" ? " Until then, use GameObject.Find and SendMessage." : "";
    return warn(
      `${NO_PREDEFINED}, so these tests cannot name the classes of ${plural(loose.length, "script")}, such as ${first}.`,
      `Give the scripts ${remedy}${meanwhile}`,
    );
  }
  if (code.project.kind === "package" || code.game.length + hostedLibraries(code).length > 0) return undefined;
  return warn(`No script of the game was found. ${NO_PREDEFINED}, where new ones go.`, `Give their folder ${remedy}`);
}

function sees(tests: Target, { asmdef, guid }: Target): boolean {
  if (!tests.file) return asmdef.autoReferenced;
  return tests.asmdef.references.some((each) => each === asmdef.name || each.toLowerCase() === `guid:${guid}`);
}

/** Says so if Unity would have no NUnit to compile the starters against. */
export function frameworkCaution({ root, packageVersions, unityVersion }: UnityProject): Step | undefined {
  // The feature set "Engineering" brings it, which only a lock file would show.
  const isBrought = [FRAMEWORK, "com.unity.feature.development"].some((name) => Object.hasOwn(packageVersions, name));
  if (isBrought || !isAtLeast(unityVersion, 2019, 2)) return undefined;
  const version = isAtLeast(unityVersion, 6000, 0) ? "1.4.6" : "1.1.33";
  const message = "The project does not list Unity's test framework, and without it Unity cannot compile the starters.";
  const hint = `Install Test Framework in the Package Manager, or add "${FRAMEWORK}": "${version}" to "dependencies".`;
  const warning = { code: "test-framework-missing", message, hint };
  return {
    path: inAnyCase(join(root, "Packages", "manifest.json")),
    action: "keep",
    detail: "no test framework",
    warning,
  };
}
