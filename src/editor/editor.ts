import type { UnityProject } from "../project/model.js";
import type { Problem } from "../shared/problem.js";
import type { TestMode, Verdict } from "../shared/results.js";

/** A real Unity Editor, open or in batch mode. Each method fails by throwing a `PlayproofError` with a named cause. */
export interface Editor {
  readonly kind: "open" | "batch";
  /** An open Editor holds PlayerPrefs in memory, where a restored file does not reach. */
  readonly livePrefs?: LivePrefs;
  /** Refuses whatever can be known to stop a run. It runs no test, so the saves need no protection yet. */
  prepare(): Promise<void>;
  /** One `finished` for each case that Unity reports, in its order. Ending without an error means that none is missing. */
  run(job: EditorJob): AsyncIterable<EditorEvent>;
  /** Ends the run and any process that was started for it, after an abort too. It never throws. */
  close(): Promise<EditorEnding>;
}

/** Who may have written to the saves, which decides how they are restored. */
export interface EditorEnding {
  testsMayStillRun: boolean;
  /** Any change since the backup is the developer's own. */
  ranNothing?: true;
  /** The Editor is in Play Mode although the tests ended, so a change may be the developer's. */
  developerPlays?: true;
}

export interface EditorOptions {
  project: UnityProject;
  runId: string;
  /** For each phase of the Editor's work, in place of that phase's default. */
  phaseTimeoutMs?: number;
  signal: AbortSignal;
  onProgress(text: string): void;
}

export interface EditorJob {
  mode: TestMode;
  /** Never empty. Absent means every test of the mode, with no filter. */
  targets?: Target[];
  /** Whether an `[Explicit]` test that a target matches is run. Otherwise Unity must skip it. */
  runsExplicit: boolean;
}

/** Tests of one assembly, which is named without `.dll`. */
export type Target =
  | { kind: "assembly"; assembly: string }
  /** The whole full name of a case, or of a method or fixture with all that is beneath it. */
  | { kind: "name"; assembly: string; name: string }
  /** The same, as an anchored .NET regular expression in which all users' text is escaped by `regexLiteral`. */
  | { kind: "pattern"; assembly: string; pattern: string };

export type EditorEvent =
  | { type: "version"; unityVersion: string }
  | { type: "started"; name: string }
  | { type: "finished"; result: EditorResult }
  /** A suite that failed by itself, as in its one-time tear-down, and not through a child or its set-up. */
  | { type: "suite-failed"; name: string; message?: string; stackTrace?: string }
  | { type: "problem"; problem: Problem };

/** One case as Unity reports it. */
export interface EditorResult {
  name: string;
  /** Without `.dll`. */
  assembly: string;
  /** The full name of the fixture's suite. */
  className: string;
  method: string;
  /** Its own, its fixture's and its assembly's. */
  categories: string[];
  /** Never `needs-editor`, and without `file` and `line`, which come from the stack trace. */
  verdict: Verdict;
}

export type Pref =
  { key: string; type: "string"; value: string } | { key: string; type: "int" | "float"; value: number };

/** These work after an abort and after `close`, each within a short deadline of its own. */
export interface LivePrefs {
  /** `PlayerPrefs.Save`. */
  flush(): Promise<void>;
  /** Deletes every key, sets these and saves. */
  replace(prefs: Pref[]): Promise<void>;
}
