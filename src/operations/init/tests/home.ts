import { dirname, join } from "node:path";
import { NUNIT } from "../../../project/definitions.js";
import { inAnyCase, isFolder } from "../../../project/files.js";
import type { Target } from "../../../project/targets.js";
import { isWithin } from "../../../shared/is-within.js";
import type { TestMode } from "../../../shared/results.js";
import { isTaken } from "../disk.js";
import { firstNumbered } from "./names.js";
import { hasRunner, isTestAssembly, modeOf, type OwnCode } from "./own-code.js";

/** Up to this many scripts with no asmdef are strays, such as generated code, beside a game that has asmdefs. */
const MAX_STRAYS = 10;

const PROJECT_FOLDERS: Record<TestMode, string> = { edit: "EditMode", play: "PlayMode" };
const PACKAGE_FOLDERS: Record<TestMode, string> = { edit: "Editor", play: "Runtime" };

/** Where the starters of one mode go. */
export interface Home {
  folder: string;
  /** The assembly that the folder is part of. With none, it needs an asmdef. */
  assembly?: Target;
}

/** @param starter One that is already there, which the others join. */
export function findHome(code: OwnCode, mode: TestMode, starter: string | undefined): Home {
  const ofMode = code.assemblies.filter((target) => modeOf(target) === mode);
  if (starter) return { folder: dirname(starter), assembly: ofMode.find(({ scripts }) => scripts.includes(starter)) };
  if (mode === "edit" && hasGameWithoutAsmdef(code)) return editorFolder(code);
  // The Test Runner window makes such an asmdef. One with scripts and no tests is a library of helpers.
  const empty = ofMode.find((target) => target.scripts.length === 0 && canHoldTests(target));
  return empty?.file ? { folder: dirname(empty.file), assembly: empty } : asmdefFolder(code, mode);
}

/** Unity gives NUnit and the runner to every Editor-only assembly, and to no other that does not ask. */
function canHoldTests(target: Target): boolean {
  const { overrideReferences, precompiledReferences, noEngineReferences } = target.asmdef;
  if (modeOf(target) === "edit") return isTestAssembly(target);
  return hasRunner(target) && !noEngineReferences && (!overrideReferences || precompiledReferences.includes(NUNIT));
}

function hasGameWithoutAsmdef({ game, project }: OwnCode): boolean {
  const count = (targets: Target[]) => targets.flatMap(({ scripts }) => scripts).length;
  const runtime = game.filter((target) => modeOf(target) === "play");
  const loose = count(runtime.filter(({ file }) => !file));
  return project.kind === "project" && loose > 0 && (loose > MAX_STRAYS || loose >= count(runtime) - loose);
}

/** Only `Assembly-CSharp-Editor` can hold Edit Mode tests that see `Assembly-CSharp`. */
function editorFolder(code: OwnCode): Home {
  const folder = placeFor(code, "Editor", (path) => code.targets.ownerOf(join(path, "Any.cs")) === undefined);
  return { folder, assembly: code.assemblies.find(({ asmdef }) => asmdef.name === "Assembly-CSharp-Editor") };
}

/** A new asmdef would take over every script beneath it. */
function asmdefFolder(code: OwnCode, mode: TestMode): Home {
  const names = code.project.kind === "package" ? PACKAGE_FOLDERS : PROJECT_FOLDERS;
  const { scripts, definitions } = code.imported;
  const isFree = (folder: string) => ![...scripts, ...definitions].some((path) => isWithin(folder, path));
  return { folder: placeFor(code, names[mode], isFree) };
}

function placeFor(code: OwnCode, name: string, fits: (folder: string) => boolean): string {
  const inside = (parent: string) => inAnyCase(join(code.folder, parent, name));
  const isUsable = (folder: string) =>
    [dirname(folder), folder].every((path) => isFolder(path) || !isTaken(path)) && fits(folder);
  return [inside("Tests")].find(isUsable) ?? inside(firstNumbered("StarterTests", (each) => isUsable(inside(each))));
}
