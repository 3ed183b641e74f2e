import type { Problem } from "./problem.js";
import type { Outcome } from "./report.js";

export const checkNames = [
  "save-load",
  "spawn-and-save",
  "load-corrupted",
  "old-saves",
  "determinism",
  "wiring",
  "playability",
] as const;
export type CheckName = (typeof checkNames)[number];

/** Where two states part. Both sides are short descriptions. */
export interface Difference {
  path: string;
  expected: string;
  actual: string;
  /** How many more items differ in the same field. */
  alike?: number;
}

/** A call into the game. */
export interface TimelineEntry {
  /** When it ended, from the start of the session. */
  atMs: number;
  elapsedMs: number;
  call: string;
  status: string;
  failReason?: string;
  frame?: number;
}

export interface Screenshot {
  view: "game" | "scene";
  /** The absolute path of a PNG. */
  file: string;
}

/** What `playproof smoke` found. A public format: fields may be added, never renamed or removed. */
export interface SmokeReport {
  version: 1;
  check: string;
  outcome: Outcome;
  exitCode: number;
  /** Absent when the game was not reached. */
  ranOn?: string;
  durationMs: number;
  /** What was shown, in order. */
  proved: string[];
  /** What it leaves open, such as that headless skips the real boot. */
  notes: string[];
  /** Fields that stayed at their defaults, so that a save which forgot them would pass. */
  notExercised: string[];
  differences: Difference[];
  /** The steps that lead a bot's game to its failure. */
  replay?: string[];
  problems: Problem[];
  /** The folder that holds the failure's timeline, logs, screenshots and saves. */
  evidence?: string;
  /** The latest calls, oldest first. */
  timeline: TimelineEntry[];
  /** How many earlier calls are not in it. */
  timelineDropped?: number;
  /** The screen at a failure, or at the end of a check that is about the screen. */
  screenshots: Screenshot[];
  /** ISO 8601. */
  startedAt: string;
  playproofVersion: string;
  /** Absent when none was found. Its name is its folder's. */
  project?: { name: string; root: string };
}
