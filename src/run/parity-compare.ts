import type { EditorResult } from "../editor/editor.js";
import type { Disagreement } from "../shared/parity.js";
import type { Problem } from "../shared/problem.js";
import type { TestResult } from "../shared/report.js";
import { plural, someOf } from "../shared/wording.js";
import { ResultMatcher } from "./editor-merge.js";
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

export function compareVerdicts(headless: TestResult[], unity: EditorResult[], selection: Selection): Comparison {
  const matcher = new ResultMatcher(headless, "edit");
  const awaited = new Map(headless.filter(({ ranIn }) => ranIn).map((test) => [test.id, test]));
  const ran = new Set(awaited.keys());
  const disagreements: Comparison["disagreements"] = [];
  const unlisted: string[] = [];
  for (const result of unity) {
    const { test, isNew, siblings } = matcher.match(result);
    const isForEditor = siblings.length > 0 && siblings.every(({ id }) => !ran.has(id));
    if (isNew && !isForEditor && selectTests([test], selection).length > 0) unlisted.push(test.name);
    const ours = awaited.get(test.id);
    const { status, message, label = "" } = result.verdict;
    if (!ours || unjudgedLabels.includes(label)) continue;
    awaited.delete(test.id);
    if (ours.status === status) continue;
    const { name, assembly, file, line } = ours;
    const sides = { headless: { status: ours.status, message: ours.message }, unity: { status, message } };
    disagreements.push({ name, assembly, ...sides, file, line });
  }
  const unanswered = [...awaited.values()].map(({ name }) => name);
  const warnings = [
    ...warn("parity-only-headless", unanswered, "ran headless and got no verdict from Unity"),
    ...warn("parity-only-unity", unlisted, "that Unity lists would be left out by `playproof test`"),
  ];
  return { compared: ran.size - awaited.size, onlyHeadless: awaited.size, disagreements, warnings };
}

function warn(code: string, names: string[], fact: string): Problem[] {
  if (names.length === 0) return [];
  const hint =
    "Unity's results may be of other sources, filters or defines. `playproof test --editor` runs all that it lists.";
  return [{ code, severity: "warning", message: `${plural(names.length, "test")} ${fact}: ${someOf(names)}.`, hint }];
}
