import type { Codebase, Script, Use } from "./codebase.js";
import { isUnder } from "./names.js";

function isEngineName(name: string): boolean {
  // That package is plain C#.
  if (isUnder(name, "Unity.Mathematics")) return false;
  return /^(UnityEngine|UnityEditor|UnityEditorInternal|Unity|TMPro|Cinemachine)\./.test(`${name}.`);
}

/** The first use of each of the engine's types in a script. An import that nothing needs is none. */
export function engineUses({ uses, types }: Script, codebase: Codebase): Use[] {
  const own = new Set(types.map(({ name }) => name));
  const unresolved = uses.find(({ kind }) => kind === "unresolved");
  return uses.filter(({ kind, name }) => {
    if (kind === "type") return isEngineName(name) || (codebase.isEngineObject(name) && !own.has(name));
    if (kind === "unresolved") return name.includes(".") && isEngineName(name);
    // The types of an absent package have no names here, so its import stands for them.
    return kind === "import" && unresolved !== undefined && isEngineName(name) && !isKnown(name, uses);
  });
}

function isKnown(space: string, uses: Use[]): boolean {
  return /^Unity(Engine|Editor)$/.test(space) || uses.some(({ kind, name }) => kind === "type" && isUnder(name, space));
}
