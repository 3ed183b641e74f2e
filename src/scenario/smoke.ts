import { basename } from "node:path";
import { GameFailure } from "../game/failure.js";
import type { GameOptions } from "../game/game.js";
import { configFile } from "../project/config.js";
import { locateRoot } from "../project/locate.js";
import { toFailure, usageError } from "../shared/failure.js";
import { nearest } from "../shared/nearest.js";
import { PlayproofError } from "../shared/problem.js";
import { exitCodes } from "../shared/report.js";
import { type CheckName, checkNames, type SmokeReport } from "../shared/smoke.js";
import { playproofVersion } from "../shared/version.js";
import { someOf } from "../shared/wording.js";
import type { Check } from "./checks/check.js";
import { determinism } from "./checks/determinism.js";
import { loadCorrupted } from "./checks/load-corrupted.js";
import { oldSaves } from "./checks/old-saves.js";
import { playability } from "./checks/playability.js";
import { saveLoad } from "./checks/save-load.js";
import { spawnAndSave } from "./checks/spawn-and-save.js";
import { wiring } from "./checks/wiring.js";
import { readSmokeConfig, type SmokeConfig } from "./config.js";
import { Scenario } from "./scenario.js";
import { type Having, Trial } from "./trial.js";

const checks: Record<CheckName, Check> = {
  "save-load": saveLoad,
  "spawn-and-save": spawnAndSave,
  "load-corrupted": loadCorrupted,
  "old-saves": oldSaves,
  determinism,
  wiring,
  playability,
};

export interface SmokeOptions extends Omit<GameOptions, "sandbox" | "onProblem" | "needsScreen"> {
  /** For `old-saves`: the name of a save to record. */
  record?: string;
}

/** Runs a packaged check. Every way in which that can end is a report, not an exception. */
export async function runSmoke(name: string, options: SmokeOptions = {}): Promise<SmokeReport> {
  const [startedAt, startTime] = [new Date().toISOString(), performance.now()];
  const { record, signal, onProgress = () => {} } = options;
  const run = new Scenario({ ...options, name });
  let trial: Trial<keyof SmokeConfig> | undefined;
  let root: string | undefined;
  let failure: PlayproofError | undefined;
  try {
    const check = checkNamed(name, record);
    root = locateRoot(options.project ?? ".");
    const config = readSmokeConfig(root);
    const game = await run.open({ needsScreen: check.needsScreen });
    trial = new Trial(game, requireSettings(config, check, name), { record, signal, onProgress });
    await trial.start();
    await trial.removeProfiles("stale");
    trial.initialData = await game.savedData();
    onProgress(`Checking ${name}`);
    await check.run(trial);
    if (check.needsScreen) await run.photograph(game);
    await trial.removeProfiles("own");
  } catch (error) {
    failure = toFailure(signal?.aborted && signal.reason instanceof PlayproofError ? signal.reason : error);
    await run.fail(failure);
  }
  if (!failure) failure = await run.pass().then(() => undefined, toFailure);

  const opaque = trial?.opaque.size
    ? [`These cannot be read, so they were not compared: ${someOf([...trial.opaque], 20)}.`]
    : [];
  const ignored = trial?.config.ignore.length ? [`Left out by smoke.ignore: ${someOf(trial.config.ignore, 20)}.`] : [];
  const rounded = trial?.config.tolerance
    ? [`Fractions that differ by up to ${trial.config.tolerance} of their size count as equal.`]
    : [];
  return {
    ...bareReport(name, failure),
    startedAt,
    project: root === undefined ? undefined : { name: basename(root), root },
    ranOn: trial?.game.on,
    durationMs: Math.round(performance.now() - startTime),
    proved: trial?.proved ?? [],
    notes: trial ? [...trial.game.caveats, ...trial.notes, ...ignored, ...rounded, ...opaque] : [],
    notExercised: trial?.notExercised ?? [],
    differences: failure instanceof GameFailure ? failure.differences : [],
    replay: failure instanceof GameFailure ? failure.replay : undefined,
    problems: [...new Set([...(failure?.problems ?? []), ...run.problems])],
    evidence: run.evidence,
    screenshots: run.screenshots,
    ...run.calls,
  };
}

/** The report of a check that could not start. */
export function refuseSmoke(name: string, failure: PlayproofError): SmokeReport {
  return bareReport(name, failure);
}

function bareReport(check: string, failure: PlayproofError | undefined): SmokeReport {
  const ending = endingOf(failure);
  return {
    version: 1,
    check,
    outcome: ending === "usage" ? "broken" : ending,
    exitCode: exitCodes[ending],
    durationMs: 0,
    startedAt: new Date().toISOString(),
    playproofVersion,
    proved: [],
    notes: [],
    notExercised: [],
    differences: [],
    problems: failure?.problems ?? [],
    screenshots: [],
    timeline: [],
  };
}

function endingOf(failure: PlayproofError | undefined) {
  if (!failure) return "passed";
  if (failure instanceof GameFailure) return "failed";
  return /^(needs-editor|needs-screen|editor-needed)$/.test(failure.problems[0]?.code ?? "")
    ? "incomplete"
    : failure.kind;
}

function checkNamed(name: string, record: string | undefined): Check {
  if (record !== undefined && name !== "old-saves") throw usageError("Only old-saves can record.", "Drop --record.");
  if (Object.hasOwn(checks, name)) return checks[name as CheckName];
  const meant = nearest(name, checkNames);
  throw usageError(
    `There is no check "${name}".`,
    meant ? `Did you mean "${meant}"?` : `The checks are: ${checkNames.join(", ")}.`,
  );
}

function requireSettings(config: SmokeConfig, { needs }: Check, name: string): Having<keyof SmokeConfig> {
  const missing = needs.filter((setting) => config[setting] === undefined);
  if (missing.length === 0) return config as Having<keyof SmokeConfig>;
  throw new PlayproofError("usage", {
    code: "config-invalid",
    file: configFile,
    message: `${name} needs ${missing.map((setting) => `smoke.${setting}`).join(", ")}.`,
    hint: missing.includes(name as keyof SmokeConfig)
      ? `docs/smoke.md shows it under "${name}".`
      : 'For example: {"smoke": {"state": "world", "newGame": "new {seed}", "play": [{"step": 100}], "save": "save", "load": "load"}}',
  });
}
