import type { Outcome, ReportedProblem } from "./report.js";
import type { TestMode } from "./results.js";

export const ruleNames = [
  "engine-in-core",
  "frame-time-in-core",
  "nondeterminism",
  "gateway-bypass",
  "mutable-static",
  "test-asmdef",
  "editor-in-player",
  "harness-in-release",
  "assembly-graph",
  "broken-asset",
  "missing-test-kind",
  "vrchat-setup",
] as const;
export type RuleName = (typeof ruleNames)[number];

/** Only an error fails an audit. */
export const severities = ["error", "warning", "note"] as const;
export type Severity = (typeof severities)[number];

export interface Finding {
  rule: RuleName;
  severity: Severity;
  file: string;
  line: number;
  message: string;
  hint: string;
  /** What it is about, such as a member or an API. With the rule and the file, it outlasts edits that move the line. */
  subject: string;
  /** The text of `line`. */
  source?: string;
  /** The baseline has it, so it fails nothing. */
  inBaseline?: true;
}

/** The game's scripts in a folder and all below it. Tests and Editor scripts are not counted. */
export interface FolderUse {
  folder: string;
  files: number;
  usingEngine: number;
  /** It is, or lies in, one of the simulation's folders. */
  core: boolean;
}

/** A place in the project's own code at which Edit Mode tests stop running headless. */
export interface Unlock {
  /** How many stop here first. Once it is cleared, some may stop at another place. */
  tests: number;
  /** The engine's API that most of them reach here. */
  api: string;
  /** The member, such as `Hud.Open`. This, `file` and `line` are absent when no one place is to blame. */
  member?: string;
  file?: string;
  line?: number;
  source?: string;
  remedy: string;
}

export interface Measures {
  /** Scripts. Those of an assembly that holds only tests count as its mode's. */
  files: { game: number; editor: number } & Record<TestMode, number>;
  /** With no run, `methods` are counted, and one method may be many `cases`. */
  tests: Record<TestMode, number> & { counted: "cases" | "methods" };
  /** Of the Edit Mode tests. `ran` includes `failed`, and `share` is `ran` over all, from 0 to 1. Absent with no run. */
  headless?: { ran: number; failed: number; needsEditor: number; skipped: number; share: number };
  /** Every folder that holds the game's scripts, each before those inside it. */
  engineUse: FolderUse[];
  /** Most tests first. Absent with no run. */
  unlock?: Unlock[];
}

/** One of the project's own assemblies. */
export interface AssemblyNode {
  name: string;
  role: "game" | "editor" | "edit-tests" | "play-tests";
  /** Its asmdef. A predefined assembly has none. */
  file?: string;
  scripts: number;
  usingEngine: number;
  /** Names of other nodes. They may form cycles. */
  references: string[];
}

/** What `playproof audit` found. A public format: fields may be added, never renamed or removed. */
export interface AuditReport {
  version: 1;
  outcome: Outcome;
  exitCode: number;
  /** The first three count the findings that are not in the baseline. */
  summary: { errors: number; warnings: number; notes: number; inBaseline: number; suppressed: number };
  /** Errors first, then by rule, file and line. */
  findings: Finding[];
  suppressed: (Finding & { reason: string })[];
  assemblies: AssemblyNode[];
  /** What was inferred, and what could not be checked. */
  remarks: string[];
  problems: ReportedProblem[];
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  playproofVersion: string;
  /** This and the fields below are absent when the audit ended before they were known. */
  project?: { name: string; root: string };
  unityVersion?: string;
  /** The rules that were applied, each with one line on what it finds. */
  rules?: { name: RuleName; finds: string }[];
  measures?: Measures;
  /** The simulation's folders. */
  core?: { folders: string[]; inferred: boolean };
  /** The types that may change the game's state, and the roots of that state. */
  gateway?: { types: string[]; state: string[]; inferred: boolean };
  baseline?: { file: string; updated: boolean };
}
