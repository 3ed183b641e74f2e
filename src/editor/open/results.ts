import type { JobEvent, Outcome } from "../../protocol/editor.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import type { LogEntry, TestStatus } from "../../shared/results.js";
import { plural, someOf } from "../../shared/wording.js";
import type { EditorEvent, EditorResult } from "../editor.js";

const STATUSES: Record<string, TestStatus> = { Passed: "passed", Skipped: "skipped", Inconclusive: "inconclusive" };
const RUN_AGAIN = "Look at the Editor's console, and run again.";

/**
 * Makes one result for each case out of what the test runner says. Around a reload it may repeat a callback or omit
 * one, and its final tree may then lack a case or hold a wrong one, so neither source is enough alone.
 */
export class JobResults {
  private readonly started = new Map<string, string>();
  private readonly cases = new Map<string, TestStatus[]>();
  private readonly finalCounts = new Map<string, number>();
  private readonly failedSuites = new Set<string>();
  private readonly disputed = new Set<string>();
  private failCount = 0;
  private wasCancelled = false;
  private total?: Outcome;

  /** The case that has started and not finished. */
  get running(): string | undefined {
    return [...this.started.values()].at(-1);
  }

  *take({ kind, key, name, outcome, logs }: JobEvent): Generator<EditorEvent> {
    if (kind === "started" && key !== undefined && name !== undefined) yield* this.start(key, name);
    if (!outcome) return;
    if (kind === "total") this.total = outcome;
    if (outcome.isSuite) yield* this.endSuite(outcome);
    else yield* this.endCase(outcome, kind === "final", logs);
  }

  /** Throws unless the job ended well and no result is missing. */
  conclude({ cause, detail }: JobEvent): void {
    const during = this.running ? ` during ${this.running}` : "";
    const fail = (code: string, message: string, hint = RUN_AGAIN) =>
      new PlayproofError("broken", { code, message, hint });
    if (cause === "runner-error") throw fail("editor-run-error", `Unity's test runner failed${during}: ${detail}`);
    if (cause === "overlapped") {
      const message = "Another test run was started in the Editor, and Unity does not say whose results are whose.";
      throw fail("editor-busy", message, "Run again when that run has ended.");
    }
    if (cause === "abandoned") {
      const message = `The Editor heard nothing from Playproof for too long, and cancelled the run${during}.`;
      throw fail("editor-cancelled", message, "Run again, and keep the machine awake.");
    }
    if (cause === "vanished" && this.started.size + this.cases.size === 0) {
      const message = "Unity's test runner ended the run without a word, as it does when its dialog is cancelled.";
      throw fail("editor-no-results", message);
    }
    if (cause === "cancelled" || this.wasCancelled || !this.total) {
      const message = `The run was cancelled in the Editor${during}, by a user or by a script reload that no test expected.`;
      throw fail("editor-cancelled", message);
    }
    if (this.started.size > 0) {
      throw fail("editor-no-results", `Unity gave no result for ${someOf([...this.started.values()])}.`);
    }
    const unnamed = this.total.failCount - this.failCount;
    const failedUnseen = stateOf(this.total.state).status === "failed" && this.failCount + this.failedSuites.size === 0;
    if (unnamed > 0 || failedUnseen) {
      throw fail(
        "editor-no-results",
        `Unity counts ${plural(Math.max(unnamed, 1), "failure")} that it did not name, as when two fixtures have one full name.`,
        "Give those fixtures different names, or close the Editor so that batch mode is used.",
      );
    }
  }

  private *start(key: string, indexedName: string): Generator<EditorEvent> {
    if (this.started.has(key) || this.cases.has(key)) return;
    const name = indexedName.replace(/ GeneratedTestCase\d+(?=\)?$)/, "");
    this.started.set(key, name);
    yield { type: "started", name };
  }

  private *endCase(outcome: Outcome, isFinal: boolean, logs?: LogEntry[]): Generator<EditorEvent> {
    const { key } = outcome;
    const result = resultOf(outcome, logs);
    const known = this.cases.get(key) ?? [];
    // Cases of two fixtures with one name share a key. Only the final tree tells that from a repeated callback.
    const place = isFinal ? (this.finalCounts.get(key) ?? 0) : 0;
    if (isFinal) this.finalCounts.set(key, place + 1);
    this.started.delete(key);
    const { status } = result.verdict;
    if (place >= known.length) {
      this.cases.set(key, [...known, status]);
      if (status === "failed") this.failCount++;
      yield { type: "finished", result };
    } else if (status === "failed" && known[place] !== "failed" && !this.disputed.has(key)) {
      this.disputed.add(key);
      this.failCount++;
      yield { type: "problem", problem: dispute(outcome, known[place]) };
    }
  }

  private *endSuite({ key, fullName, state, childStates, message, stackTrace }: Outcome): Generator<EditorEvent> {
    const { status, label, site } = stateOf(state);
    if (label === "Cancelled") this.wasCancelled = true;
    if (status !== "failed" || label === "Cancelled" || site === "Child" || site === "Parent") return;
    // Unity blames an error log in a one-time tear-down on the set-up, so what counts is whether children inherited it.
    const shownByChildren = childStates
      .map(stateOf)
      .some((child) => child.status === "failed" && (child.site === "Parent" || site === undefined));
    if ((site !== "TearDown" && shownByChildren) || this.failedSuites.has(key)) return;
    this.failedSuites.add(key);
    yield { type: "suite-failed", name: fullName, message, stackTrace };
  }
}

/** A status that is not known counts as a failure. */
function stateOf(state: string): { status: TestStatus; label?: string; site?: string } {
  const [, status = "", label, site] = /^(\w+)(?::(.*?))?(?:\((\w+)\))?$/s.exec(state) ?? [];
  return { status: STATUSES[status] ?? "failed", label, site };
}

function resultOf(outcome: Outcome, logs?: LogEntry[]): EditorResult {
  const { fullName, name, assembly, method, categories, message, stackTrace, output } = outcome;
  const { status, label } = stateOf(outcome.state);
  const durationMs = Math.round(outcome.seconds * 1000);
  return {
    name: fullName,
    assembly,
    // The parent may be a method's suite, whose name lacks the fixture's arguments.
    className: fullName.endsWith(`.${name}`) ? fullName.slice(0, -name.length - 1) : fullName,
    method,
    categories: categories.filter((category) => category !== "Uncategorized"),
    verdict: { status, label, durationMs, message, stackTrace, output, logs: logs?.length ? logs : undefined },
  };
}

function dispute({ fullName, message }: Outcome, first: TestStatus | undefined): Problem {
  return {
    code: "editor-results-differ",
    message: `Unity reported ${fullName} as ${first}, and then as failed${message ? `: ${message}` : "."}`,
    hint: "Run that test alone.",
  };
}
