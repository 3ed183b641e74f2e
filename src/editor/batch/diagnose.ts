import { PlayproofError, type Problem } from "../../shared/problem.js";
import { clip } from "../../shared/wording.js";
import { redact } from "./redact.js";
import type { UnityLog } from "./unity-log.js";

export interface UnityExit {
  code?: number;
  signal?: string;
}

/** All that is known of a launch that has ended. */
export interface Ending {
  root: string;
  /** As it is shown to the user. */
  logFile: string;
  log: UnityLog;
  exit: UnityExit;
  /** Which deadline it was ended for, as a sentence. */
  overdue?: string;
}

const NO_LICENCE_EXIT = 198;
const LINE_LIMIT = 240;

export const ALREADY_OPEN_HINT =
  "Close that Editor, or add Playproof's package with `playproof init` so that the tests run inside it.";

/** Why a launch gave no results. On Windows any fatal error is followed by a crash report, so crashes come last. */
export function diagnose(ending: Ending): PlayproofError {
  const { log, exit, overdue } = ending;
  const broken = (code: string, headline: string, lines: string[], hint: string): PlayproofError =>
    new PlayproofError("broken", { code, message: withLog(headline, lines, ending), hint });
  const beforeTests = log.phase !== "testing";
  if (beforeTests && log.alreadyOpen.length > 0) {
    return broken("editor-already-open", "Another Editor has the project open.", log.alreadyOpen, ALREADY_OPEN_HINT);
  }
  if (log.compileFailed) return compileFailure(ending);
  if ((beforeTests && log.licence.length > 0) || exit.code === NO_LICENCE_EXIT) {
    const hint = "Activate a licence in Unity Hub, or in the CI job before this step. A headless run needs none.";
    return broken("editor-licence", "Unity has no valid licence.", log.licence, hint);
  }
  if (overdue || hasCrashed(ending)) return new PlayproofError("broken", badEnd(ending, "It gave no results."));
  if (beforeTests && log.compileErrors.size > 0 && exit.code === 1) return compileFailure(ending);
  const headline = `Unity ended with ${describeExit(exit)} and wrote no results.`;
  const hint = beforeTests
    ? "Open the project in Unity, and check that it loads and has the com.unity.test-framework package."
    : "Read the end of the log. A test or an Editor script may have called EditorApplication.Exit.";
  return broken("editor-no-results", headline, log.tail, hint);
}

/**
 * What the end of the process adds to complete results. `expectsFailure` says that a case failed or was inconclusive.
 * An error means that the results cannot be taken for the whole truth.
 */
export function judgeExit(ending: Ending, expectsFailure: boolean): Problem[] {
  const { log, exit, overdue } = ending;
  const endedBadly = overdue !== undefined || hasCrashed(ending);
  const problems: Problem[] = [];
  if (endedBadly) {
    const hint = "The verdicts stand. Look for a plug-in or a thread that is still at work when Unity quits.";
    problems.push({ ...badEnd(ending, "The results were complete by then."), hint, severity: "warning" });
  }
  const expected = expectsFailure ? 2 : 0;
  const codes = [log.announcedExitCode, endedBadly ? undefined : exit.code];
  const odd = codes.filter((code) => code !== undefined && code !== expected);
  if (odd.length > 0) {
    const code = odd.find(Boolean) ?? 0;
    const holds = expectsFailure ? "failed or inconclusive tests" : "no failed test";
    const headline = `Unity gave exit code ${code}, but its results hold ${holds}, which means ${expected}.`;
    problems.push({
      code: "editor-exit-code",
      message: withLog(headline, log.tail, ending),
      hint: "Read the end of the log: the run may have broken in a way that the results do not show.",
      severity: code === 0 ? "warning" : "error",
    });
  }
  return problems;
}

/** A shell reports a signal as 128 and its number, and Windows an exception as a code such as 0xC0000005. */
export function hasCrashed({ log, exit: { code } }: Ending): boolean {
  return log.crash.length > 0 || code === undefined || code < 0 || (code > 128 && code !== NO_LICENCE_EXIT);
}

function badEnd(ending: Ending, consequence: string): Problem {
  const { log, exit, overdue } = ending;
  if (overdue && log.crash.length === 0) {
    return {
      code: "editor-timeout",
      message: withLog(`${overdue} Playproof ended it. ${consequence}`, log.tail, ending),
      hint: "Read the end of the log for what it was waiting on. If it only needs longer, raise --editor-timeout.",
    };
  }
  const how = overdue ? "and did not exit" : `with ${describeExit(exit)}`;
  return {
    code: "editor-crash",
    message: withLog(`Unity crashed ${how}. ${consequence}`, log.crash, ending),
    hint: "Read the end of the log, and narrow the selection to find the cause. SIGKILL often means a lack of memory.",
  };
}

function describeExit({ code, signal }: UnityExit): string {
  if (code === undefined) return signal ?? "no exit code";
  return `exit code ${code < 0 || code > 0xffff ? `0x${(code >>> 0).toString(16).toUpperCase()}` : code}`;
}

function withLog(headline: string, evidence: string[], { log, logFile }: Ending): string {
  const lines = redact(evidence.length > 0 ? evidence : log.tail).map((line) => `  ${clip(line, LINE_LIMIT)}`);
  return [headline, ...lines, `Log: ${logFile}`].join("\n");
}

function compileFailure(ending: Ending): PlayproofError {
  const hint = `Correct it. Unity's log is ${ending.logFile}.`;
  const parsed = [...ending.log.compileErrors].map((line) => compileProblem(line, ending.root));
  const [first, ...others] = new Map(parsed.map((problem) => [JSON.stringify(problem), problem])).values();
  if (first) return new PlayproofError("compile-error", { ...first, hint }, ...others);
  return new PlayproofError("compile-error", {
    code: "editor-compile-error",
    message: withLog("Unity could not compile the project's scripts.", [], ending),
    hint: "Open the project in Unity, and read the errors in its Console.",
  });
}

function compileProblem(text: string, root: string): Problem {
  const [, path, line, column, code, message = ""] = /^(?:(.*?)\((\d+),(\d+)\): )?error (\w+): (.*)/s.exec(text) ?? [];
  if (code && !path) return { code, message };
  if (code && path) return { code, message, file: relativeTo(root, path), line: Number(line), column: Number(column) };
  const [, complaint = text, file] = /^(.*?) ?\(((?:Assets|Packages)\/.*)\)$/.exec(text) ?? [];
  return { code: "asmdef-invalid", message: complaint, file };
}

/** The log's spelling is that of the system that Unity ran on. */
function relativeTo(root: string, path: string): string {
  const prefix = `${root.replaceAll("\\", "/")}/`;
  const file = path.replaceAll("\\", "/").replace(/^\.\//, "");
  return file.toLowerCase().startsWith(prefix.toLowerCase()) ? file.slice(prefix.length) : file;
}
