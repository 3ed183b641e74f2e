import type { SmokeConfig } from "../config.js";
import type { Trial } from "../trial.js";

export interface Check<Setting extends keyof SmokeConfig = keyof SmokeConfig> {
  /** The settings under `smoke` that it cannot do without. */
  needs: Setting[];
  needsScreen?: boolean;
  /** The game is running. It fails by throwing. */
  run(trial: Trial<Setting>): Promise<void>;
}

export function defineCheck<Setting extends keyof SmokeConfig>(check: Check<Setting>): Check {
  return check as Check;
}
