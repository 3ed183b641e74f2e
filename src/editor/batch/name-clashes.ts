import { readFileSync } from "node:fs";
import type { ScriptAssembly } from "../../project/model.js";

/** Whether an assembly may hold a test or a suite whose full name begins so, or is so when `isWhole`. */
export type MayHold = (start: string, isWhole: boolean) => boolean;

const WORD = String.raw`[\p{L}\p{N}\p{M}_]+`;
const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*\n)`;
const DECLARATION = new RegExp(
  String.raw`\b(class|struct|record|namespace)${GAP}+(?=@?(${WORD}(?:\s*\.\s*@?${WORD})*))`,
  "gu",
);
const LEADING_WORDS = new RegExp(String.raw`^${WORD}(?:\.${WORD})*`, "u");

/**
 * Judges by the namespaces and types that the source seems to declare, in comments and inactive code too. A wrong
 * "yes" costs one more launch, and a wrong "no" would run a test that nobody asked for, so every doubt is a "yes".
 */
export function mayHoldIn(assembly: ScriptAssembly | undefined): MayHold {
  const namespaces = new Set<string>();
  const types = new Set<string>();
  if (!assembly?.sources.length) return () => true;
  for (const file of assembly.sources) {
    const text = readSource(file);
    if (text === undefined) return () => true;
    for (const [, keyword, name = ""] of text.matchAll(DECLARATION)) {
      for (const word of name.split(/[\s.@]+/)) (keyword === "namespace" ? namespaces : types).add(word);
    }
  }
  return (start, isWhole) => {
    const leading = LEADING_WORDS.exec(start)?.[0];
    if (!leading) return true;
    const words = leading.split(".");
    // The last word may be the beginning of a longer one.
    const partial = !isWhole && leading === start ? words.pop() : undefined;
    for (const word of words) {
      if (types.has(word)) return true;
      if (!namespaces.has(word)) return false;
    }
    return partial === undefined || [...types, ...namespaces].some((word) => word.startsWith(partial));
  };
}

/** Undefined for a file that is not UTF-8, whose names cannot be compared. */
function readSource(file: string): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
