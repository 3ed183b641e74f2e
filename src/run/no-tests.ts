import { nearest } from "../shared/nearest.js";
import type { Problem } from "../shared/problem.js";
import { plural, someOf } from "../shared/wording.js";
import {
  activeFilters,
  type FilterName,
  filterNames,
  matcher,
  type Selectable,
  type Selection,
  selectTests,
  spellings,
} from "./select.js";

/** What the caller calls each option, so that a hint can be followed as written. */
export type OptionNames = Record<
  FilterName | "exclude" | "editMode" | "playMode" | "headless" | "withoutEditor",
  string
>;

export const flagNames: OptionNames = {
  assembly: "--assembly",
  namespace: "--namespace",
  class: "--class",
  method: "--method",
  category: "--category",
  grep: "--grep",
  exclude: "--exclude",
  editMode: "--mode edit",
  playMode: "--mode play",
  headless: "--headless",
  withoutEditor: "With --headless, only the tests that run without it are judged.",
};

/** Everything that could have been selected. */
export interface Catalogue {
  tests: Selectable[];
  assemblies: string[];
  untestedPackages: string[];
}

type Cause = Pick<Problem, "message" | "hint">;

/** The likeliest reason why nothing was selected. */
export function explainNoTests(catalogue: Catalogue, selection: Selection, names: OptionNames): Problem {
  const { message, hint } =
    catalogue.tests.length === 0 ? emptyProject(catalogue) : emptySelection(catalogue, selection, names);
  const packages = catalogue.untestedPackages;
  const testables =
    packages.length > 0 &&
    `The tests of ${someOf(packages)} are left out. To run a package's tests, add it to "testables" in Packages/manifest.json.`;
  const hints = [hint, testables].filter(Boolean).join(" ");
  return { code: "no-tests", message: `No tests found: ${message}`, hint: hints };
}

/** Warnings for values that match no test. Beside values that do, a typo would otherwise go unnoticed. */
export function warnOfUnmatched(tests: Selectable[], selection: Selection, names: OptionNames): Problem[] {
  return unmatchedValues(tests, selection, [...filterNames, "exclude"], names).map((cause) => ({
    code: "filter-unmatched",
    severity: "warning",
    ...cause,
  }));
}

export function warnOfUnsearched(methods: Selectable[], names: OptionNames): Problem[] {
  if (methods.length === 0) return [];
  const message = `Only Unity can list the cases of ${someOf(methods.map(({ name }) => name))}, so ${names.grep} did not search them.`;
  const hint = `To run such a case, name it or its method with ${names.method}.`;
  return [{ code: "cases-unsearched", severity: "warning", message, hint }];
}

function emptyProject({ assemblies, untestedPackages }: Catalogue): Cause {
  if (assemblies.length > 0) {
    return {
      message: `${someOf(assemblies)} can use NUnit, but no test is declared there.`,
      hint: "Mark a method with [Test], and check that no #if or define constraint leaves the tests out.",
    };
  }
  if (untestedPackages.length > 0) return { message: 'only packages that are not in "testables" have tests.' };
  return {
    message: "the project has no test assembly.",
    hint: "Put tests in a folder named Editor, or under an Editor-only asmdef that references nunit.framework.dll, and check that the asmdef's define constraints hold.",
  };
}

function emptySelection({ tests }: Catalogue, selection: Selection, names: OptionNames): Cause {
  const excluded = selectTests(tests, { ...selection, exclude: [] });
  if (excluded.length > 0) {
    return {
      message: `${names.exclude} removed every test that was selected (${excluded.length}).`,
      hint: `Drop one of: ${someOf(selection.exclude ?? [])}.`,
    };
  }
  const inOtherMode = selectTests(tests, { ...selection, exclude: [], mode: "all" });
  if (inOtherMode[0]?.mode === "edit") {
    return { message: "there are only Edit Mode tests to select.", hint: `Use ${names.editMode}.` };
  }
  if (inOtherMode.length > 0) {
    const assemblies = someOf([...new Set(inOtherMode.map((test) => test.assembly))]);
    return {
      message: `there are only Play Mode tests to select (${plural(inOtherMode.length, "test")} in ${assemblies}).`,
      hint: `They need the Editor; ${names.playMode} selects them. An assembly holds Edit Mode tests when its asmdef includes only the Editor platform.`,
    };
  }
  const filters = activeFilters(selection);
  const hopeless = filters.filter((name) => selectTests(tests, { mode: "all", [name]: selection[name] }).length === 0);
  const [unmatched] = unmatchedValues(tests, selection, hopeless, names);
  return (
    unmatched ?? {
      message: `no test matches ${filters.map((name) => names[name]).join(" and ")} at once.`,
      hint: "Each matches some tests alone, but different filters are ANDed. Drop one.",
    }
  );
}

function unmatchedValues(
  tests: Selectable[],
  selection: Selection,
  filters: (FilterName | "exclude")[],
  names: OptionNames,
): Cause[] {
  return filters.flatMap((filter) =>
    (selection[filter] ?? [])
      .filter((value) => !tests.some(matcher(filter, value)))
      .map((value) => ({
        message: `${names[filter]} "${value}" matches no test.`,
        hint: suggest(tests, filter, value, names),
      })),
  );
}

function suggest(tests: Selectable[], filter: FilterName | "exclude", value: string, names: OptionNames): string {
  if (filter === "grep") {
    const literal = tests.find((test) => test.name.toLowerCase().includes(value.toLowerCase()));
    const rule = "It is a case-sensitive regular expression over full names.";
    return literal ? `${rule} Did you mean ${names.method} "${literal.name}"?` : rule;
  }
  const fitting = filterNames.find((other) => other !== "grep" && tests.some(matcher(other, value)));
  if (fitting && filter !== "exclude") return `Did you mean ${names[fitting]} "${value}"?`;
  const known = tests.flatMap((test) => spellings(filter, test));
  const close = nearest(value, known);
  if (close) return `Did you mean "${close}"?`;
  const examples = new Set(tests.flatMap((test) => spellings(filter, test).slice(0, 1)));
  return examples.size > 0 ? `Values that match: ${someOf([...examples])}.` : `No test has a ${filter}.`;
}
