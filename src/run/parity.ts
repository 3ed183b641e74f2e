import { readResultsFile } from "../editor/batch/results-file.js";
import type { EditorResult } from "../editor/editor.js";
import { locate } from "../project/locate.js";
import { usageError } from "../shared/failure.js";
import type { ParityReport } from "../shared/parity.js";
import type { FailureKind, Problem } from "../shared/problem.js";
import { exitCodes, isAboutSaves, isEditorTrouble, isError, type Outcome, type TestReport } from "../shared/report.js";
import { pinnedIn, updateBaseline, withPins } from "./baseline.js";
import { baselineFile, readBaseline, writeBaseline } from "./baseline-file.js";
import { withCutoff } from "./cutoff.js";
import { compareSuites, compareVerdicts } from "./parity-compare.js";
import type { RunRequest } from "./request.js";
import { run } from "./run.js";
import { isPartial } from "./select.js";

export interface ParityRequest {
  run: RunRequest;
  /** Unity's results files. With none, the Editor runs the tests. */
  results: string[];
  /** Pin the tests that disagree. */
  pin: boolean;
}

interface UnityRun {
  cases: EditorResult[];
  failedSuites: string[];
}

type Findings = Partial<Pick<ParityReport, "summary" | "disagreements" | "problems">>;

/** Compares headless verdicts with Unity's. */
export function checkParity(request: ParityRequest): Promise<ParityReport> {
  return withCutoff(request.run, (signal) => compare(request, signal));
}

export function parityReport(ending: Outcome | FailureKind, findings: Findings): ParityReport {
  return {
    version: 1,
    outcome: ending === "usage" ? "broken" : ending,
    exitCode: exitCodes[ending],
    summary: { compared: 0, disagreed: 0, pinned: 0, onlyHeadless: 0, needsEditor: 0 },
    disagreements: [],
    problems: [],
    ...findings,
  };
}

async function compare({ run: request, results, pin }: ParityRequest, signal: AbortSignal): Promise<ParityReport> {
  const { root } = locate(request.project);
  let baseline = await readBaseline(root, { replacing: false });
  if (pin && !baseline && isPartial(request.selection)) {
    const hint = "Drop the filters, or first run `playproof test --headless --update-baseline`.";
    throw usageError(`A filtered run cannot start ${baselineFile}, which would then fail every other run.`, hint);
  }
  const recorded = await Promise.all(results.map(resultsIn));

  // Pins are ignored, so that a pinned test is compared too.
  const runIn = (backend: RunRequest["backend"]) =>
    run({ ...request, backend, baseline: "ignore", deadlineMs: undefined, signal });
  const headless = await runIn("headless");
  if (!isJudged(headless) || !headless.tests.some(({ ranIn }) => ranIn)) return stoppedBy(headless);
  const editor = results.length === 0 ? await runIn("editor") : undefined;
  if (editor && !editor.tests.some(({ ranIn }) => ranIn)) return stoppedBy(editor);

  const inUnity = editor ? [resultsOf(editor)] : recorded;
  const comparison = compareVerdicts(
    headless.tests,
    inUnity.map(({ cases }) => cases),
    request.selection,
  );
  const tearDowns = compareSuites(
    headless,
    inUnity.flatMap(({ failedSuites }) => failedSuites),
  );
  const { compared, onlyHeadless, warnings } = comparison;
  if (pin && comparison.disagreements.length > 0) {
    const { tests, unchecked } = headless;
    const found = { results: tests, discovered: tests, unresolved: unchecked?.unresolved ?? [], partial: false };
    baseline = withPins(baseline ?? updateBaseline(undefined, found), comparison.disagreements);
    await writeBaseline(root, baseline);
  }
  const isPinned = pinnedIn(baseline);
  const disagreements = comparison.disagreements.map((each) => ({ ...each, pinned: isPinned(each) }));
  const pinned = disagreements.filter((each) => each.pinned).length;
  const { needsEditor } = headless.summary;
  const summary = { compared, disagreed: disagreements.length, pinned, onlyHeadless, needsEditor };

  const isWhole = !editor || isJudged(editor);
  const ofEditor = editor?.problems.filter((problem) => (isError(problem) ? !isWhole : isEditorTrouble(problem))) ?? [];
  const problems = [...tearDowns, ...warnings, ...ofEditor, ...(compared === 0 ? [nothingCompared] : [])];
  const outcome = compared === 0 ? "no-tests" : pinned < disagreements.length + tearDowns.length ? "failed" : "passed";
  return parityReport(isWhole ? outcome : editor.outcome, { summary, disagreements, problems });
}

const nothingCompared: Problem = {
  code: "nothing-compared",
  message: "No test has both a headless verdict and one from Unity.",
  hint: "Use the results of this project's Edit Mode tests.",
};

async function resultsIn(path: string): Promise<UnityRun> {
  const { events, mode } = await readResultsFile(path);
  if (mode === "play") {
    throw usageError(`${path} holds Play Mode results, and those tests never run headless.`, nothingCompared.hint);
  }
  return {
    cases: events.flatMap((event) => (event.type === "finished" ? event.result : [])),
    failedSuites: events.flatMap((event) => (event.type === "suite-failed" ? event.name : [])),
  };
}

function resultsOf({ tests, problems }: TestReport): UnityRun {
  return {
    cases: tests.filter(({ ranIn }) => ranIn).map((test) => ({ ...test, verdict: { durationMs: 0, ...test } })),
    failedSuites: problems.flatMap(({ suite }) => suite ?? []),
  };
}

/** Whether the run reached its end, whatever its tests did. */
function isJudged({ outcome }: TestReport): boolean {
  return outcome === "passed" || outcome === "failed" || outcome === "no-tests";
}

function stoppedBy({ outcome, exitCode, problems }: TestReport): ParityReport {
  const reworded = problems
    .filter((problem) => isError(problem) || isAboutSaves(problem))
    .map((problem) =>
      problem.code === "nothing-ran" ? { ...problem, hint: "Select tests that run headless." } : problem,
    );
  return { ...parityReport(outcome, { problems: reworded }), exitCode };
}
