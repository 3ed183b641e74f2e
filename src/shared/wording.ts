import type { Problem } from "./problem.js";
import type { TestResult } from "./report.js";
import type { Difference } from "./smoke.js";

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], limit = 5): string {
  const shown = names.slice(0, limit).join(", ");
  return names.length > limit ? `${shown} and ${names.length - limit} more` : shown;
}

/** Shortens text without splitting a surrogate pair. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** `file:line:column`, as far as it is known. */
export function locationOf({ file, line, column }: { file?: string; line?: number; column?: number }): string {
  return file ? [file, line, line && column].filter(Boolean).join(":") : "";
}

export function describeProblem(problem: Problem): string {
  const headline = [locationOf(problem), problem.code, problem.message].filter(Boolean).join(": ");
  return problem.hint ? `${headline}\n${problem.hint}` : headline;
}

export function describeDifference({ path, expected, actual, alike }: Difference): string {
  return `${path}: expected ${expected}, got ${actual}${alike ? ` (and ${alike} more like it)` : ""}`;
}

/** Why a test has its status, for formats that hold one text for that. */
export function reasonOf({ status, needs, message }: TestResult): string | undefined {
  if (status !== "needs-editor") return message;
  const cause = needs ? `${needs.api}${needs.file ? ` (${locationOf(needs)})` : ""}` : message;
  return `Needs the Unity Editor${cause ? `: ${cause}` : "."}`;
}
