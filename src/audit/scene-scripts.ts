import { readFileSync, statSync } from "node:fs";

/** The largest scenes of real games are a few hundred megabytes. */
export const MAX_SCENE_MB = 500;

/** A component's reference to its script. */
export interface ScriptReference {
  line: number;
  /** Absent when the component has no script at all. */
  guid?: string;
  /** What Unity 6 notes beside the GUID. */
  assembly?: string;
  type?: string;
}

/** 11500000 is a source file. Any other number is a class inside a DLL, or one of the engine's own. */
const COMPONENT =
  /^ +m_Script: *\{ *fileID: *(?:0|11500000,\s*guid: *([0-9a-f]{32}),[^}]*) *\}\s+m_Name:.*\s+m_EditorClassIdentifier:[ \t]*(.*)/gim;

/** Of a scene or a prefab. Undefined when it is binary, a Git LFS pointer or too large. */
export function scriptsIn(path: string): ScriptReference[] | undefined {
  if (statSync(path).size > MAX_SCENE_MB * 1024 * 1024) return undefined;
  const text = new TextDecoder().decode(readFileSync(path));
  if (!text.trimStart().startsWith("%YAML")) return undefined;
  const references: ScriptReference[] = [];
  let line = 1;
  let nextBreak = text.indexOf("\n");
  for (const { index, 1: guid, 2: identifier = "" } of text.matchAll(COMPONENT)) {
    for (; nextBreak >= 0 && nextBreak < index; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    const [, assembly, type] = /^(.+)::(.+)$/.exec(identifier.trim()) ?? [];
    // A class that has no file of its own is found by its name alone.
    if (guid || identifier.trim() === "") references.push({ line, guid: guid?.toLowerCase(), assembly, type });
  }
  return references;
}
