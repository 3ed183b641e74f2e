import type { CallResult } from "../game/calls.js";
import type { Game } from "../game/game.js";
import type { Step } from "./config.js";

export type Placeholders = { seed?: number; profile?: string };

export function fill<Text extends string | undefined>(text: Text, values: Placeholders): Text {
  return text?.replace(/\{(seed|profile)\}/g, (whole, name: keyof Placeholders) =>
    String(values[name] ?? whole),
  ) as Text;
}

export function attemptStep({ attempt }: Game, step: Step, values: Placeholders): Promise<CallResult> {
  if (typeof step === "string") return attempt.cmd(fill(step, values));
  if ("click" in step) return attempt.click(fill(step.click, values));
  if ("press" in step) return attempt.press(step.press, step.motion);
  const { timeoutMs } = step;
  if ("wait" in step) return attempt.wait(fill(step.wait, values), { timeoutMs });
  const until = fill(step.until, values);
  if ("cmd" in step) return attempt.cmd(fill(step.cmd, values), { until, timeoutMs });
  return attempt.step({ ticks: step.step, until, timeoutMs });
}

export function describeStep(step: Step): string {
  if (typeof step === "string") return step;
  if ("click" in step) return `click ${step.click}`;
  if ("press" in step) return `press ${step.press}${step.motion ? ` ${step.motion}` : ""}`;
  if ("wait" in step) return `wait ${step.wait}`;
  return `${"cmd" in step ? step.cmd : `step ${step.step}`}${step.until ? ` until ${step.until}` : ""}`;
}
