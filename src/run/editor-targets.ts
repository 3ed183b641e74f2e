import type { EditorJob, Target } from "../editor/editor.js";
import { regexLiteral } from "../editor/regex-literal.js";
import { groupBy } from "../shared/group-by.js";
import type { TestCase, TestMode } from "../shared/results.js";
import { isFiltered, runsExplicitTests, type Selection } from "./select.js";

/**
 * Asks for exactly the wanted tests among the known ones. Where that is all of an assembly, a fixture or a method, it
 * asks for the whole: that is shorter, and holds even if Unity spells a case differently or finds more of them.
 */
export function jobFor(mode: TestMode, wanted: TestCase[], known: TestCase[], selection: Selection): EditorJob {
  const ids = new Set(wanted.map(({ id }) => id));
  const isWanted = ({ id }: TestCase) => ids.has(id);
  const runsExplicit = runsExplicitTests(selection);
  if (!isFiltered(selection) && known.every((test) => test.explicit || isWanted(test))) return { mode, runsExplicit };

  const split = (tests: TestCase[], keyOf: (test: TestCase) => string, target: (tests: Group) => Target[]) =>
    [...groupBy(tests, keyOf).values()]
      .filter((group) => group.some(isWanted))
      .flatMap((group) => target(group as Group));
  // Unity runs an explicit test only if the filter matches that test itself.
  const isWhole = (tests: TestCase[]) => tests.every((test) => isWanted(test) && !test.explicit);
  const ofMethod = (cases: Group): Target[] => {
    const [{ assembly, className, method }] = cases;
    if (cases.some((test) => test.casesUnknown)) return [{ kind: "pattern", assembly, pattern: anyCaseOf(cases[0]) }];
    const names = isWhole(cases) ? [`${className}.${method}`] : cases.filter(isWanted).map(({ name }) => name);
    return [...new Set(names)].map((name) => ({ kind: "name", assembly, name }));
  };
  const ofFixture = (tests: Group): Target[] =>
    isWhole(tests) && !tests.some((test) => test.casesUnknown)
      ? [{ kind: "name", assembly: tests[0].assembly, name: tests[0].className }]
      : split(tests, (test) => test.method, ofMethod);
  // An entry whose cases are unknown may be explicit without showing it.
  const ofAssembly = (tests: Group): Target[] =>
    isWhole(tests) && !selectsWithinAssemblies(selection) && !(runsExplicit && tests.some((test) => test.casesUnknown))
      ? [{ kind: "assembly", assembly: tests[0].assembly }]
      : split(tests, (test) => test.className, ofFixture);
  return { mode, runsExplicit, targets: split(known, (test) => test.assembly, ofAssembly) };
}

type Group = [TestCase, ...TestCase[]];

function selectsWithinAssemblies(selection: Selection): boolean {
  return isFiltered({ ...selection, assembly: [] });
}

/** The method and its cases, in its fixture with any type arguments and arguments. */
function anyCaseOf({ className, method }: TestCase): string {
  const anyArguments = String.raw`([<(][\s\S]*)?`;
  const hasArguments = /[<(]/.test(className);
  const fixture = hasArguments
    ? regexLiteral(className)
    : className
        .split(/`\d+(?=\+)/)
        .map((part) => regexLiteral(part.replace(/`\d+$/, "")))
        .join(anyArguments) + anyArguments;
  return `^${fixture}\\.${regexLiteral(method)}${anyArguments}$`;
}

/** The same for every case of a method, whatever its fixture's arguments and however its generic class is spelt. */
export function methodOf({ assembly, className, method }: Pick<TestCase, "assembly" | "className" | "method">): string {
  const bareClass = className.replace(/\([\s\S]*/, "").replace(/`\d+|<[^+]*>/g, "");
  return `${assembly}/${bareClass}/${method}`;
}
