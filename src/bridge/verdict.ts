import type { Answer } from "../protocol/game.js";
import { clip } from "../shared/wording.js";

export const MAX_TEXT = 4096;
const OWN_FRAME = /playproof_bridge|[\\/]dist[\\/]node[\\/]bridge/;

/** An answer that has not been given its frame yet. */
export type Verdict = Omit<Answer, "frame">;

/** The bridge's own reason for not carrying out a call, as opposed to what the game's code throws. */
export class Obstacle extends Error {
  ofPredicate?: boolean;

  constructor(
    readonly outcome: Answer["outcome"],
    reason: string,
  ) {
    super(reason);
  }
}

export function failed(reason: string): Verdict {
  return { outcome: "failed", reason: clip(reason, MAX_TEXT) };
}

export function verdictOf(error: unknown): Verdict {
  if (error instanceof Obstacle)
    return { outcome: error.outcome, reason: error.message, ofPredicate: error.ofPredicate };
  return { ...failed(textOf(error)), stackTrace: stackOf(error) };
}

export function stackOf(error: unknown): string {
  return gameFrames((error instanceof Error && error.stack) || "");
}

/** Of a stack trace, without the bridge's own. */
export function gameFrames(stack: string): string {
  const lines = stack.split("\n").filter((line) => /^\s+at /.test(line) && !OWN_FRAME.test(line));
  return clip(lines.join("\n"), MAX_TEXT);
}

/** Anything that is logged or thrown. */
export function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}
