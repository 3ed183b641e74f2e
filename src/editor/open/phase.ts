import type { Status } from "../../protocol/editor.js";
import { PlayproofError } from "../../shared/problem.js";

export const defaultLimitsMs = {
  answer: 60_000,
  compile: 600_000,
  reload: 300_000,
  /** For a run whose client has gone. It is longer than the Editor's lease. */
  takeOver: 45_000,
  /** Between two events of a job. Unity's own limit for a test is 180 s. */
  test: 600_000,
};

const BLOCKED_AFTER_MS = 5000;
/** Even a throttled Editor is several times faster. */
const STALLED_BELOW_FPS = 1;
const RAISE_LIMIT = "If it only needs longer, raise --editor-timeout.";

/** A stretch of the Editor's work with a deadline. */
export class Phase {
  private endsAt: number;
  /** The first that was seen in this phase, or since Play Mode began or ended. */
  private baseline?: { status: Status; at: number };

  /** `goal` completes "waiting for the Editor to". */
  constructor(
    readonly goal: string,
    readonly limitMs: number,
    readonly options: { signal?: AbortSignal; includesReloads?: boolean } = {},
  ) {
    this.endsAt = performance.now() + limitMs;
  }

  get isOver(): boolean {
    return performance.now() > this.endsAt;
  }

  /** A reload has a deadline of its own. */
  excuseReload(durationMs: number): void {
    if (!this.options.includesReloads) this.endsAt += durationMs;
  }

  observe(status: Status): void {
    const first = this.baseline?.status;
    const isComparable = first?.loads === status.loads && (first.gameFrames ?? -1) <= (status.gameFrames ?? -1);
    const isSameMode = (first?.gameFrames === undefined) === (status.gameFrames === undefined);
    if (!isComparable || !isSameMode) this.baseline = { status, at: performance.now() };
  }

  /** Why the deadline passed. `status` is absent if not even the Editor's other threads answer. */
  failure(status: Status | undefined): PlayproofError {
    if (!status) {
      return this.error(
        "editor-blocked",
        "Its process is alive but answers nothing, as when it is suspended or stopped in a debugger.",
        "Bring the Editor to the front, or resume it. Playproof never ends an Editor that it did not start.",
      );
    }
    this.observe(status);
    const { status: first, at } = this.baseline ?? { status, at: 0 };
    const editorFrames = status.editorFrames - first.editorFrames;
    const gameFrames = status.gameFrames === undefined ? undefined : status.gameFrames - (first.gameFrames ?? 0);
    const game = gameFrames === undefined ? "" : ` and ${gameFrames} game frames (now at ${status.gameFrames})`;
    const frames = `It advanced ${editorFrames} Editor frames (now at ${status.editorFrames})${game}.`;
    const watchedMs = performance.now() - at;
    if (status.sinceFrameMs >= Math.min(BLOCKED_AFTER_MS, this.limitMs / 2)) {
      return this.error(
        "editor-blocked",
        `Its main thread has been blocked for ${seconds(status.sinceFrameMs)}. ${frames}`,
        `Look for an open dialog, a breakpoint or a test that never returns. ${RAISE_LIMIT}`,
      );
    }
    if (watchedMs >= this.limitMs / 2 && (gameFrames ?? editorFrames) < (watchedMs / 1000) * STALLED_BELOW_FPS) {
      return this.error(
        "editor-stalled",
        `${status.paused ? "Play Mode is paused" : "It has stalled"}. ${frames}`,
        status.paused
          ? "Resume Play Mode, and look for a call of Debug.Break."
          : "Keep the Editor's window visible and turn on Run In Background, or close it so that batch mode is used.",
      );
    }
    return this.error("editor-timeout", frames, `Look at the Editor and its console. ${RAISE_LIMIT}`);
  }

  reloadFailure(): PlayproofError {
    return this.error(
      "editor-timeout",
      "It began to reload its scripts, and Playproof's package has not come back.",
      `Look at the Editor. If the package was removed, run \`playproof init\`. ${RAISE_LIMIT}`,
    );
  }

  private error(code: string, finding: string, hint: string): PlayproofError {
    const message = `Waited ${seconds(this.limitMs)} for the Editor to ${this.goal}. ${finding}`;
    return new PlayproofError("broken", { code, message, hint });
  }
}

function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(1))} s`;
}
