import type { Absence } from "../editor/connect.js";
import type { Problem } from "../shared/problem.js";
import { isEditorTrouble, isError, type Outcome, type Summary, type TestResult } from "../shared/report.js";
import { clip, locationOf, plural } from "../shared/wording.js";
import type { OptionNames } from "./no-tests.js";

const MAX_REASONS = 8;
const MAX_REASON_LENGTH = 200;

/**
 * The outcome of a run that selected tests and reached its end. Unless it passed, a failed test or an error
 * among the problems says why; `causes` are the problems that are still missing for that.
 * @param absence Why tests that were meant for the Editor did not reach one.
 * @param tests If none ran, the reasons of the ignored ones are quoted.
 */
export function decide(
  summary: Summary,
  problems: Problem[],
  absence: Absence | undefined,
  names: OptionNames,
  tests: TestResult[] = [],
): { outcome: Outcome; causes: Problem[] } {
  const errors = problems.filter(isError);
  const unsent = absence ? [editorNeeded(summary, absence, names)] : [];
  const aside = unsent.map((problem): Problem => ({ ...problem, severity: "warning" }));
  if (errors.some(isEditorTrouble)) return { outcome: "broken", causes: [] };
  if (summary.failed > 0 || errors.length > 0) return { outcome: "failed", causes: aside };
  if (summary.inconclusive > 0) return { outcome: "failed", causes: [inconclusive(summary), ...aside] };
  if (absence) return { outcome: "incomplete", causes: unsent };
  if (summary.passed === 0) return { outcome: "no-tests", causes: [nothingRan(summary, tests, names)] };
  return { outcome: "passed", causes: [] };
}

function inconclusive(summary: Summary): Problem {
  return {
    code: "inconclusive",
    message: `${plural(summary.inconclusive, "test was", "tests were")} inconclusive, which fails a run on Unity's command line too.`,
    hint: "Use Assert.Ignore for a test that does not apply.",
  };
}

function editorNeeded(summary: Summary, { message, hint }: Absence, names: OptionNames): Problem {
  return {
    code: "editor-needed",
    message: `${plural(summary.needsEditor, "test needs", "tests need")} the Unity Editor. ${message}`,
    hint: [hint, names.withoutEditor].filter(Boolean).join(" "),
  };
}

function nothingRan({ needsEditor, skipped }: Summary, tests: TestResult[], names: OptionNames): Problem {
  const reasons = [
    needsEditor > 0 && `${plural(needsEditor, "needs", "need")} the Editor`,
    skipped > 0 && `${plural(skipped, "was", "were")} skipped`,
  ];
  return {
    code: "nothing-ran",
    message: [
      `None of the selected tests could run: ${reasons.filter(Boolean).join(" and ")}.`,
      ...whyIgnored(tests),
    ].join("\n"),
    hint:
      needsEditor > 0
        ? `Drop ${names.headless} to run them in the Editor, or move the logic that they check away from the engine.`
        : "Finish an ignored test, or select one that is not ignored. An explicit test runs when a filter selects it.",
  };
}

/** Each reason once, since starters that are not filled in say there what they lack. */
function whyIgnored(tests: TestResult[]): string[] {
  const lines = new Map<string, string>();
  for (const test of tests.filter(({ label }) => label === "Ignored")) {
    const reason = clip(test.message?.trim().replace(/\s+/g, " ") ?? "", MAX_REASON_LENGTH);
    if (reason && !lines.has(reason)) lines.set(reason, `${locationOf(test) || test.name}: ${reason}`);
  }
  const rest = lines.size - MAX_REASONS;
  return [...[...lines.values()].slice(0, MAX_REASONS), ...(rest > 0 ? [`and ${plural(rest, "other reason")}`] : [])];
}
