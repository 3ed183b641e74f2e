import { plural } from "../../shared/wording.js";
import type { LogPhase } from "./unity-log.js";

export type Phase = LogPhase | "quitting";

const MINUTE = 60_000;

const LIMITS: Record<Phase, { doing: string; totalMs: number; silenceMs: number }> = {
  starting: { doing: "starting", totalMs: 10 * MINUTE, silenceMs: Infinity },
  // A first import can take hours, but it logs each asset.
  loading: { doing: "importing and compiling", totalMs: 360 * MINUTE, silenceMs: 20 * MINUTE },
  // Tests that pass log nothing, so this silence is that of a whole suite.
  testing: { doing: "running the tests", totalMs: 240 * MINUTE, silenceMs: 30 * MINUTE },
  quitting: { doing: "quitting", totalMs: 2 * MINUTE, silenceMs: Infinity },
};

/** The deadline that Unity has missed, as a sentence. `overrideMs` replaces both limits of the phase. */
export function missedDeadline(
  phase: Phase,
  spentMs: number,
  silentMs: number,
  overrideMs?: number,
): string | undefined {
  const { doing, ...defaults } = LIMITS[phase];
  const { totalMs, silenceMs } = overrideMs === undefined ? defaults : { totalMs: overrideMs, silenceMs: Infinity };
  if (spentMs > totalMs) return `Unity was still ${doing} after ${describeTime(totalMs)}.`;
  if (silentMs > silenceMs) return `Unity logged nothing for ${describeTime(silenceMs)} while it was ${doing}.`;
  return undefined;
}

export function describeTime(ms: number): string {
  return ms < 2 * MINUTE ? plural(Math.round(ms / 100) / 10, "second") : plural(Math.round(ms / MINUTE), "minute");
}
