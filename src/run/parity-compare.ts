import type { EditorResult } from "../editor/editor.js";
import type { Disagreement } from "../shared/parity.js";
import type { Problem } from "../shared/problem.js";
import type { TestReport, TestResult } from "../shared/report.js";
import { plural, someOf } from "../shared/wording.js";
import { ResultMatcher } from "./result-matcher.js";
import { type Selection, selectTests } from "./select.js";

export interface Comparison {
  compared: number;
  onlyHeadless: number;
  disagreements: Omit<Disagreement, "pinned">[];
  /** What could not be compared. */
  warnings: Problem[];
}

/** Unity did not judge these, so they say nothing about a headless verdict. */
const unjudgedLabels = ["Explicit", "Cancelled"];

/** @param runs Unity's results, by run. A test agrees only if it does so in each run that has it. */
export function compareVerdicts(headless: TestResult[], runs: EditorResult[][], selection: Selection): Comparison {
  const ran = new Map(headless.filter(({ ranIn }) => ranIn).map((test) => [test.id, test]));
  const awaited = new Map(ran);
  const disagreements = new Map<string, Comparison["disagreements"][number]>();
  const unlisted = new Set<string>();
  const matched = runs.flatMap((results) => {
    const matcher = new ResultMatcher(headless, "edit");
    return results.map((result) => ({ result, ...matcher.match(result) }));
  });
  for (const { result, test, isNew, siblings } of matched) {
    const isForEditor = siblings.length > 0 && siblings.every(({ id }) => !ran.has(id));
    if (isNew && !isForEditor && selectTests([test], selection).length > 0) unlisted.add(test.name);
    const ours = ran.get(test.id);
    const { status, message, label = "" } = result.verdict;
    if (!ours || unjudgedLabels.includes(label)) continue;
    awaited.delete(test.id);
    if (ours.status === status) continue;
    const { name, assembly, file, line } = ours;
    const sides = { headless: { status: ours.status, message: ours.message }, unity: { status, message } };
    disagreements.set(test.id, { name, assembly, ...sides, file, line });
  }
  const unanswered = [...awaited.values()].map(({ name }) => name);
  const warnings = [
    ...warn("parity-only-headless", unanswered, "ran headless and got no verdict from Unity"),
    ...warn("parity-only-unity", [...unlisted], "that Unity lists would be left out by `playproof test`"),
  ];
  return {
    compared: ran.size - awaited.size,
    onlyHeadless: awaited.size,
    disagreements: [...disagreements.values()],
    warnings,
  };
}

/** The one-time tear-downs that fail only in Unity, above tests that have a headless verdict. */
export function compareSuites({ tests, problems }: TestReport, failedInUnity: string[]): Problem[] {
  const holdsVerdict = (suite: string) =>
    tests.some(
      ({ name, assembly, ranIn }) => ranIn && (name.startsWith(`${suite}.`) || suite.endsWith(`${assembly}.dll`)),
    );
  return [...new Set(failedInUnity)]
    .filter((suite) => holdsVerdict(suite) && !problems.some((problem) => problem.suite === suite))
    .map((suite) => ({
      code: "parity-teardown",
      message: `The one-time tear-down of ${suite} fails in Unity, and not headless.`,
      suite,
      hint: "Run that fixture with `playproof test --editor` to see why.",
    }));
}

function warn(code: string, names: string[], fact: string): Problem[] {
  if (names.length === 0) return [];
  const hint =
    "Unity's results may be of other sources, filters or defines. `playproof test --editor` runs all that it lists.";
  return [{ code, severity: "warning", message: `${plural(names.length, "test")} ${fact}: ${someOf(names)}.`, hint }];
}
