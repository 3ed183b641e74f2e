import type { EditorResult } from "../editor/editor.js";
import { groupBy } from "../shared/group-by.js";
import { type TestCase, type TestMode, testId } from "../shared/results.js";
import { methodOf } from "./editor-targets.js";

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
