import type { EditorResult } from "../editor/editor.js";
import { placeOf } from "../editor/stack-trace.js";
import { groupBy } from "../shared/group-by.js";
import { isFault, type TestResult } from "../shared/report.js";
import type { TestCase, TestMode, Verdict } from "../shared/results.js";
import { methodOf } from "./editor-targets.js";
import type { RunRecord } from "./record.js";
import { ResultMatcher } from "./result-matcher.js";
import { type Selection, selectTests } from "./select.js";

/** Enters the results of one Editor run in the record. No failure, from either side, is ever taken out of it. */
export class EditorMerge {
  private readonly matcher: ResultMatcher;
  private readonly wanted: Set<string>;
  private readonly awaited: Map<string, TestCase>;
  /** For each method, how many cases Unity reported that were not listed. */
  private readonly unlisted = new Map<string, number>();

  constructor(
    private readonly record: RunRecord,
    private readonly run: { root: string; mode: TestMode; selection: Selection; wanted: TestCase[]; known: TestCase[] },
  ) {
    this.matcher = new ResultMatcher(run.known, run.mode);
    this.awaited = new Map(run.wanted.map((test) => [test.id, test]));
    this.wanted = new Set(this.awaited.keys());
    record.await([...this.wanted]);
  }

  add(result: EditorResult): void {
    const { test, isNew, siblings } = this.matcher.match(result);
    const verdict = { ...result.verdict, ...placeOf(result.verdict.stackTrace, this.run.root) };
    if (isNew) {
      this.unlisted.set(methodOf(test), (this.unlisted.get(methodOf(test)) ?? 0) + 1);
      // It may be a selected case in Unity's own spelling, which the filter no longer matches.
      const mayBeRespelt = this.wentWhole(siblings) && !siblings.some(({ casesUnknown }) => casesUnknown);
      if (!mayBeRespelt && selectTests([test], this.run.selection).length === 0) return;
      this.record.add(test, siblings);
      this.record.finish(test, verdict, "editor");
      return;
    }
    // Unity's filter did not ask for it, so it has not been tried.
    if (verdict.label === "Explicit" && test.explicit) return;
    // A test that shares a wanted test's name is run with it.
    const earlier = this.record.resultOf(test);
    if (!earlier || (!this.awaited.delete(test.id) && !isFault(verdict))) return;
    const judged = { ...test, needs: earlier.needs, casesUnknown: undefined };
    if (isFault(earlier) && !isFault(verdict)) this.record.finish(judged, disputed(earlier, verdict), "headless");
    else this.record.finish(judged, verdict, "editor");
  }

  /** After a whole run. Entries that Unity listed in its own way give place; the rest are the tests that it missed. */
  end(): TestCase[] {
    const methods = groupBy(this.run.known, methodOf);
    const hasFailed = (test: TestCase) => isFault(this.record.resultOf(test) ?? { status: "skipped" });
    return [...groupBy([...this.awaited.values()], methodOf)].flatMap(([method, unanswered]) => {
      const isReplaceable = unanswered.every((test) => test.casesUnknown) || this.wentWhole(methods.get(method) ?? []);
      if (!isReplaceable || (this.unlisted.get(method) ?? 0) < unanswered.length) return unanswered;
      this.record.remove(unanswered.filter((test) => !hasFailed(test)));
      return [];
    });
  }

  private wentWhole(cases: TestCase[]): boolean {
    return cases.length > 0 && cases.every(({ id }) => this.wanted.has(id));
  }
}

/** A second run never turns a failure into a pass. */
function disputed(headless: TestResult, editor: Verdict): TestResult {
  const note = `In the Editor it ${editor.status === "passed" ? "passed" : "was skipped"}, so its result depends on where it runs. \`playproof parity --pin\` leaves such a test to the Editor.`;
  return { ...headless, message: `${headless.message?.trimEnd() ?? ""}\n${note}`.trimStart() };
}
