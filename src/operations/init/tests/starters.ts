import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { referencesAssertions } from "../../../project/assertions.js";
import { inAnyCase } from "../../../project/files.js";
import type { UnityProject } from "../../../project/model.js";
import type { TestMode } from "../../../shared/results.js";
import { shipped } from "../../../shared/shipped.js";
import type { Planner, Step } from "../step.js";
import type { PackageContents } from "../unity-package.js";
import { asmdefText } from "./asmdef.js";
import { frameworkCaution, sightCaution } from "./cautions.js";
import { findHome } from "./home.js";
import { firstNumbered, identifierOf } from "./names.js";
import { planAsset } from "./new-asset.js";
import { OwnCode } from "./own-code.js";

const MODES: Record<TestMode, { title: string; suffix: string; kinds: string[] }> = {
  edit: { title: "Edit Mode", suffix: "EditMode", kinds: ["Consistency", "Persistence", "Playability"] },
  play: { title: "Play Mode", suffix: "PlayMode", kinds: ["Wiring"] },
};

/** A test assembly and starters for each mode that has no tests. */
export function planStarters(project: UnityProject, contents: PackageContents, plan: Planner): Step[] {
  const code = new OwnCode(project);
  const steps = (["edit", "play"] as const).flatMap((mode) => planMode(code, mode, contents, plan));
  // Playproof's package depends on the test framework.
  const lacksFramework = contents === "absent" && steps.some(({ action }) => action !== "skip");
  const caution = lacksFramework && frameworkCaution(project);
  return caution ? [...steps, caution] : steps;
}

function planMode(code: OwnCode, mode: TestMode, contents: PackageContents, plan: Planner): Step[] {
  const { title, suffix, kinds } = MODES[mode];
  const fileNames = kinds.map(fileNameOf);
  const tests = code.scriptsWithTests(mode);
  const theirs = tests.find((path) => !fileNames.includes(basename(path)));
  if (theirs) {
    const detail = `${title} starters; the project has such tests, as in ${basename(theirs)}`;
    return [{ path: dirname(theirs), action: "skip", detail }];
  }

  const home = findHome(code, mode, tests[0]);
  const identifier = identifierOf(code.project);
  // Not `Game.Tests`: a namespace `Game` would hide a class of that name from the scripts around it.
  const namespace = `${identifier}Tests`;
  const seesAssertions = !home.assembly?.file || referencesAssertions(home.assembly.asmdef);
  const withAssertions = mode === "edit" && contents === "with-assertions" && seesAssertions;
  const add = (path: string, detail: string, text: string) => plan(path, () => planAsset(path, detail, text));

  const assemblySteps = (): Step[] => {
    const detail = `${title} test assembly`;
    if (home.assembly) return home.assembly.file ? [{ path: home.assembly.file, action: "present", detail }] : [];
    const name = firstNumbered(`${identifier}.Tests.${suffix}`, (each) => !isAssemblyName(code, each));
    return add(
      join(home.folder, `${name}.asmdef`),
      detail,
      asmdefText(code, { name, namespace, mode, withAssertions }),
    );
  };
  const existing = (name: string) => home.assembly?.scripts.find((path) => basename(path) === name);
  const starters = kinds.flatMap((kind) => {
    const path = existing(fileNameOf(kind)) ?? inAnyCase(join(home.folder, fileNameOf(kind)));
    return add(path, `${kind.toLowerCase()} starter`, starterText(kind, namespace, withAssertions));
  });
  const steps = [...assemblySteps(), ...starters];
  const firstNew = steps.find(({ apply }) => apply);
  return steps.map((step) => (step === firstNew ? { ...step, warning: sightCaution(code, mode, home) } : step));
}

function fileNameOf(kind: string): string {
  return `${kind}Tests.cs`;
}

function isAssemblyName({ project, targets }: OwnCode, name: string): boolean {
  const taken = [...project.assemblies, ...targets.defined.map(({ asmdef }) => asmdef)];
  return taken.some((each) => each.name.toLowerCase() === name.toLowerCase());
}

function starterText(kind: string, namespace: string, withAssertions: boolean): string {
  const template = kind === "Consistency" && !withAssertions ? "ConsistencyTests.NUnitOnly.cs" : fileNameOf(kind);
  const text = readFileSync(join(shipped("starters"), template), "utf8");
  return text.replace("namespace GameTests", `namespace ${namespace}`);
}
