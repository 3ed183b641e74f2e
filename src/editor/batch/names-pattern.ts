import { groupBy } from "../../shared/group-by.js";
import { regexLiteral } from "../regex-literal.js";

/**
 * One .NET regular expression that matches exactly these names, with their common beginnings written once. Unity
 * parses the expression anew for each comparison, so its length costs time as well as room on the command line.
 */
export function namesPattern(names: readonly string[]): string {
  // `$` would also match before a final line break.
  return `^${endings([...new Set(names)].sort(), 0)}\\z`;
}

/** The names are sorted, and alike up to `start`. */
function endings(names: string[], start: number): string {
  const first = names[0] ?? "";
  const last = names.at(-1) ?? "";
  let end = start;
  while (end < first.length && first[end] === last[end]) end++;
  const shared = regexLiteral(first.slice(start, end));
  if (names.length === 1) return shared;
  const branches = [...groupBy(names, (name) => name.charAt(end)).values()].map((branch) => endings(branch, end));
  return `${shared}(${branches.join("|")})`;
}
