import type { EditorResult } from "../editor/editor.js";
import { placeOf } from "../editor/stack-trace.js";
import { groupBy } from "../shared/group-by.js";
import type { TestResult } from "../shared/report.js";
import { type TestCase, type TestMode, testId, type Verdict } from "../shared/results.js";
import { methodOf } from "./editor-targets.js";
import type { RunRecord } from "./record.js";
import { type Selection, selectTests } from "./select.js";

/** Finds the listed test that each of Unity's results belongs to. Names are not unique, so each is given out once. */
export class ResultMatcher {
  private readonly unmatched: Map<string, TestCase[]>;
  private readonly methods: Map<string, TestCase[]>;
  private readonly ids: Set<string>;

  constructor(
    known: TestCase[],
    private readonly mode: TestMode,
  ) {
    this.unmatched = groupBy(known, ({ assembly, name }) => `${assembly}/${name}`);
    this.methods = groupBy(known, methodOf);
    this.ids = new Set(known.map(({ id }) => id));
  }

  /** The listed test, or else a new one, with the listed entries of its method. */
  match(result: EditorResult): { test: TestCase; isNew: boolean; siblings: TestCase[] } {
    const { name, assembly, className, method } = result;
    const siblings = this.methods.get(methodOf(result)) ?? [];
    const twins = this.unmatched.get(`${assembly}/${name}`) ?? [];
    const index = twins.findIndex((twin) => twin.method === method);
    const [listed] = twins.splice(Math.max(index, 0), 1);
    if (listed) return { test: listed, isNew: false, siblings };

    let repeat = 0;
    while (this.ids.has(testId(assembly, name, repeat))) repeat++;
    const id = testId(assembly, name, repeat);
    this.ids.add(id);
    const { file, line, needs, casesUnknown, categories: inherited = [] } = siblings[0] ?? {};
    const [bareClass = ""] = className.split(/[<(]/, 1);
    const namespace = bareClass.slice(0, Math.max(bareClass.lastIndexOf("."), 0));
    const categories = [...new Set([...result.categories, ...(casesUnknown ? inherited : [])])];
    const identity = { id, name, assembly, mode: this.mode, namespace, className, method, categories };
    return { test: { ...identity, explicit: false, file, line, needs }, isNew: true, siblings };
  }
}

/** Enters the results of one Editor run in the record. */
export class EditorMerge {
  private readonly matcher: ResultMatcher;
  private readonly awaited: Map<string, TestCase>;
  /** Listed entries of the methods for which Unity reported a case that was not listed. */
  private readonly relisted = new Set<string>();

  constructor(
    private readonly record: RunRecord,
    private readonly run: { root: string; mode: TestMode; selection: Selection; wanted: TestCase[]; known: TestCase[] },
  ) {
    this.matcher = new ResultMatcher(run.known, run.mode);
    this.awaited = new Map(run.wanted.map((test) => [test.id, test]));
    record.await([...this.awaited.keys()]);
  }

  add(result: EditorResult): void {
    const { test, isNew, siblings } = this.matcher.match(result);
    const verdict = { ...result.verdict, ...placeOf(result.verdict.stackTrace, this.run.root) };
    if (isNew) {
      for (const { id } of siblings) this.relisted.add(id);
      if (selectTests([test], this.run.selection).length === 0) return;
      this.record.add(test, siblings);
      this.record.finish(test, verdict, "editor");
      return;
    }
    // A test that shares a wanted test's name is run with it.
    const earlier = this.record.resultOf(test);
    if (!earlier || (!this.awaited.delete(test.id) && !isFault(verdict))) return;
    const judged = { ...test, needs: earlier.needs, casesUnknown: undefined };
    if (isFault(earlier) && !isFault(verdict)) this.record.finish(judged, disputed(earlier, verdict), "headless");
    else this.record.finish(judged, verdict, "editor");
  }

  /** After a whole run. Entries that Unity listed in its own way give place; the rest are the tests that it missed. */
  end(): TestCase[] {
    const unanswered = [...this.awaited.values()];
    const methods = groupBy(this.run.known, methodOf);
    const wanted = new Set(this.run.wanted.map(({ id }) => id));
    const wentWhole = (test: TestCase) => methods.get(methodOf(test))?.every(({ id }) => wanted.has(id));
    const isReplaced = (test: TestCase) => this.relisted.has(test.id) && (test.casesUnknown || wentWhole(test));
    this.record.remove(unanswered.filter(isReplaced));
    return unanswered.filter((test) => !isReplaced(test));
  }
}

function isFault({ status }: Pick<Verdict, "status">): boolean {
  return status === "failed" || status === "inconclusive";
}

/** A second run never turns a failure into a pass. */
function disputed(headless: TestResult, editor: Verdict): TestResult {
  const note = `In the Editor it ${editor.status === "passed" ? "passed" : "was skipped"}, so its result depends on where it runs. \`playproof parity --pin\` leaves such a test to the Editor.`;
  return { ...headless, message: `${headless.message?.trimEnd() ?? ""}\n${note}`.trimStart() };
}
