import { type TestOptions, test } from "./operations/test.js";
import type { TestReport } from "./shared/report.js";

export type { TestOptions, TestReport };

/** `playproof test` as a function. It resolves to the JSON report for every outcome, and prints nothing. */
export function runTests(options: TestOptions = {}): Promise<TestReport> {
  return test(options);
}

export type { CallResult, CommandOptions, StepOptions } from "./game/calls.js";
export { GameFailure } from "./game/failure.js";
export { Game, type GameOptions, startGame, type TypedGame } from "./game/game.js";
export type { SavedData } from "./game/saved-data.js";
export { type AuditOptions, runAudit } from "./operations/audit.js";
export { runSmoke } from "./operations/smoke.js";
export { type Bot, randomBot, scriptedBot, type Turn } from "./scenario/bots.js";
export { differencesBetween } from "./scenario/compare.js";
export { type Playability, playability } from "./scenario/playability.js";
export { type ScenarioOptions, scenario } from "./scenario/scenario.js";
export type { SmokeOptions } from "./scenario/smoke.js";
export type { AuditReport, Finding } from "./shared/audit.js";
export type { Difference, SmokeReport } from "./shared/smoke.js";
