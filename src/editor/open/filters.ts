import type { TestFilter } from "../../protocol/editor.js";
import { groupBy } from "../../shared/group-by.js";
import type { EditorJob, Target } from "../editor.js";
import { regexLiteral } from "../regex-literal.js";

/** It excludes nothing, but a filter with any exclusion never counts as asking for an `[Explicit]` test. */
const NOT_EXPLICIT = "!<Playproof: no explicit tests>";

/** Unity ORs the filters and ANDs the fields of each, so names and patterns each need their own. */
export function filtersOf({ targets, runsExplicit }: EditorJob): TestFilter[] {
  if (!targets) return [{ assemblyNames: [], testNames: [], groupNames: [] }];
  return [...groupBy(targets, ({ assembly }) => assembly)]
    .flatMap(([assembly, own]) => assemblyFilters(assembly, own))
    .map((filter) => (runsExplicit ? filter : { ...filter, testNames: [...filter.testNames, NOT_EXPLICIT] }));
}

function assemblyFilters(assembly: string, targets: Target[]): TestFilter[] {
  const base = { assemblyNames: isExclusion(assembly) ? [] : [assembly], testNames: [], groupNames: [] };
  if (targets.some(({ kind }) => kind === "assembly")) {
    return [isExclusion(assembly) ? { ...base, groupNames: [`^${regexLiteral(`${assembly}.dll`)}$`] } : base];
  }
  const names = targets.flatMap((target) => (target.kind === "name" ? target.name : []));
  // Unity compares these as text, but builds a Regex anew for each pattern and each test.
  const testNames = names.filter((name) => !isExclusion(name));
  const groupNames = [
    ...targets.flatMap((target) => (target.kind === "pattern" ? target.pattern : [])),
    ...names.filter(isExclusion).map((name) => `^${regexLiteral(name)}$`),
  ];
  return [
    ...(testNames.length > 0 ? [{ ...base, testNames }] : []),
    ...(groupNames.length > 0 ? [{ ...base, groupNames }] : []),
  ];
}

/** Unity has no way to escape it. */
function isExclusion(value: string): boolean {
  return value.startsWith("!");
}
