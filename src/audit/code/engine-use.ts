import type { Codebase } from "./codebase.js";
import type { Script, Use } from "./model.js";
import { isUnder } from "./names.js";

function isEngineName(name: string): boolean {
  // That package is plain C#.
  if (isUnder(name, "Unity.Mathematics")) return false;
  return /^(UnityEngine|UnityEditor|UnityEditorInternal|Unity|TMPro|Cinemachine)\./.test(`${name}.`);
}

/** Each use of one of the engine's types in a script. An import that nothing needs is none. */
export function engineUses({ uses, types }: Script, codebase: Codebase): Use[] {
  const own = new Set(types.map(({ name }) => name));
  const hasUnknownNames = uses.some(({ kind }) => kind === "unresolved");
  return uses.filter(({ kind, name }) => {
    if (kind === "type") return isEngineName(name) || (codebase.isEngineObject(name) && !own.has(name));
    if (kind === "unresolved") return name.includes(".") && isEngineName(name);
    // The types of an absent package have no names here, so its import stands for them.
    return kind === "import" && hasUnknownNames && isEngineName(name) && !isKnown(name, uses);
  });
}

/** Whether the names that an import stands for may as well be those of an absent package that is plain C#. */
export function isInDoubt({ kind }: Use, { uses }: Script): boolean {
  return kind === "import" && uses.some(({ name, isAbsent }) => isAbsent && !isEngineName(name));
}

function isKnown(space: string, uses: Use[]): boolean {
  return /^Unity(Engine|Editor)$/.test(space) || uses.some(({ kind, name }) => kind === "type" && isUnder(name, space));
}
