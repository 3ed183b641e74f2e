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
}
