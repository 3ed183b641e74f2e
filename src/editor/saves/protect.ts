import type { UnityProject } from "../../project/model.js";
import type { Problem } from "../../shared/problem.js";
import type { LivePrefs } from "../editor.js";

export interface ProtectOptions {
  runId: string;
  livePrefs?: LivePrefs;
  /** Go on, with a warning, when the saves cannot be backed up. */
  allowUnprotected: boolean;
  signal: AbortSignal;
  onProgress(text: string): void;
  onProblem(problem: Problem): void;
}

export interface ProtectedSaves {
  /** Puts the saves back and releases the lock, after an abort too. It never throws: faults go to `onProblem`. */
  restore(editor: { testsMayStillRun: boolean }): Promise<void>;
}

/** Locks the saves of the project's company and product, recovers those of a killed run, and backs them up. */
export async function protectSaves(_project: UnityProject, _options: ProtectOptions): Promise<ProtectedSaves> {
  throw new Error("The saves cannot be backed up.");
}

/** A warning if a killed run left a backup that is not restored yet. It changes nothing, and is cheap. */
export async function warnOfPendingSaves(_project: UnityProject): Promise<Problem[]> {
  return [];
}

/** Recovers what a killed run left, and says what it did. */
export async function recoverSaves(
  _project: UnityProject,
  _options: Pick<ProtectOptions, "livePrefs" | "signal">,
): Promise<Problem[]> {
  return [];
}
