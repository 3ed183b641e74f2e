import { toFailure } from "./failure.js";
import type { Problem } from "./problem.js";

/** One thing that `doctor` looked at. */
export interface Check {
  name: string;
  status: "ok" | "failed" | "skipped";
  /** What was found, or why the check was skipped. */
  detail?: string;
  problems: Problem[];
}

export interface Checkup {
  /** No check failed. */
  ready: boolean;
  checks: Check[];
}

/** The check passes with what `probe` found, and fails with what it throws. */
export function attempt(name: string, probe: () => Promise<string>): Promise<Check> {
  return probe().then(
    (detail) => ok(name, detail),
    (error: unknown) => failed(name, toFailure(error).problems),
  );
}

/** Each check needs those before it. */
export async function attemptInTurn(
  probes: (readonly [name: string, probe: () => Promise<string>])[],
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, probe] of probes) {
    const blocker = checks.find(({ status }) => status === "failed");
    checks.push(blocker ? skipped(name, `"${blocker.name}" failed`) : await attempt(name, probe));
  }
  return checks;
}

export function ok(name: string, detail: string): Check {
  return { name, status: "ok", detail, problems: [] };
}

export function skipped(name: string, detail: string): Check {
  return { name, status: "skipped", detail, problems: [] };
}

export function failed(name: string, problems: Problem[]): Check {
  return { name, status: "failed", problems };
}
