import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { GameFailure } from "../game/failure.js";
import type { Game } from "../game/game.js";
import { requireOk } from "../game/require-ok.js";
import { STALE_AFTER_MS } from "../game/sandbox.js";
import { changesBetween, type SavedData } from "../game/saved-data.js";
import { usageError } from "../shared/failure.js";
import { compareStates, describeMismatches, isRounding, type Mismatch } from "./compare.js";
import type { SmokeConfig, Step } from "./config.js";
import { attemptStep, type Placeholders } from "./steps.js";

const LAST_DIGITS = 1e-12;
const PROFILE = /^__playproof_(\d+)_[0-9a-f]{4}b?$/;

/** The settings that a check cannot do without are present. */
export type Having<Setting extends keyof SmokeConfig> = SmokeConfig & {
  [Name in Setting]-?: NonNullable<SmokeConfig[Name]>;
};

/** One run of a packaged check: a game, the words by which it is played, and what has been shown so far. */
export class Trial<Setting extends keyof SmokeConfig = never> {
  readonly proved: string[] = [];
  readonly notes: string[] = [];
  notExercised: string[] = [];
  /** The game under test, and another that it must not be taken for. */
  readonly ours: Required<Placeholders>;
  readonly other: Required<Placeholders>;
  /** As it was before the check saved anything. */
  initialData: SavedData = new Map();
  readonly opaque = new Set<string>();

  constructor(
    readonly game: Game,
    readonly config: Having<Setting>,
    readonly options: { record?: string; signal?: AbortSignal; onProgress(text: string): void },
  ) {
    const profile = `__playproof_${Math.floor(Date.now() / 1000)}_${randomBytes(2).toString("hex")}`;
    this.ours = { seed: config.seed, profile };
    this.other = { seed: config.seed + 1, profile: `${profile}b` };
  }

  /** A game that runs by itself would change between a capture and a save. */
  async start(): Promise<void> {
    await this.game.start();
    if (this.config.pause) await this.game.pause();
  }

  /** Stops the game, gives it that saved data, if any, and starts it again. */
  async restart(data?: SavedData): Promise<void> {
    await this.game.stop();
    this.game.requireNoErrors();
    if (data) await this.game.replaceSavedData(data);
    await this.start();
  }

  async run(steps: Step[] = [], values: Placeholders = this.ours): Promise<void> {
    for (const step of steps) {
      const result = await attemptStep(this.game, step, values);
      // An exception says more than the error that was logged on the way to it.
      if (result.stackTrace === undefined && result.status !== "needs-editor") this.game.requireNoErrors();
      requireOk(result);
    }
  }

  /** Resolves to its state. */
  async newGame(values = this.ours): Promise<unknown> {
    await this.run(this.config.newGame, values);
    return this.capture();
  }

  async capture(): Promise<unknown> {
    const { value, opaque = [] } = requireOk(await this.game.attempt.state(this.config.state ?? ""));
    for (const field of opaque) this.opaque.add(field);
    return value;
  }

  /** Undefined for a game that has no state yet, as in its menu. */
  async captureIfAny(): Promise<unknown> {
    const result = await this.game.attempt.state(this.config.state ?? "");
    return result.status === "failed" || result.status === "unavailable" ? undefined : requireOk(result).value;
  }

  compare(expected: unknown, actual: unknown, counts = (_: Mismatch) => true): Mismatch[] {
    const { ignore, tolerance } = this.config;
    return compareStates(expected, actual, ignore, (mismatch) => !isRounding(mismatch, tolerance) && counts(mismatch));
  }

  isSame(expected: unknown, actual: unknown): boolean {
    return this.compare(expected, actual).length === 0;
  }

  /** Plays, and resolves to the state after that, which must be another. */
  async play(steps: Step[], before: unknown, setting = "play"): Promise<unknown> {
    await this.run(steps);
    const after = await this.capture();
    if (!this.isSame(before, after)) return after;
    throw nothingProved(
      `${setting} did not change the state.`,
      `Give smoke.${setting} steps that change "${this.config.state}".`,
    );
  }

  /** Resolves to all the saved data, and the names of what the check has written. */
  async save(values = this.ours): Promise<{ data: SavedData; written: string[] }> {
    await this.requireInvariants("before saving");
    await this.run(this.config.save, values);
    const data = await this.game.savedData();
    const written = changesBetween(this.initialData, data).filter((name) => data.has(name));
    if (written.length > 0) return { data, written };
    const { on, saveFolder } = this.game;
    const places =
      on === "browser" ? "to localStorage or IndexedDB" : `in ${saveFolder} or to the known PlayerPrefs keys`;
    const keys = on === "browser" ? "" : " In Unity, name the PlayerPrefs keys in game.prefs.";
    throw nothingProved(
      `There is no save: nothing was written ${places}.`,
      `The game may save elsewhere. For an async save, write {"cmd": "save", "until": "save_finished"}.${keys}`,
    );
  }

  requireInvariants(when: string): Promise<void> {
    return requireInvariants(this.game, this.config.invariants, when);
  }

  settle(): Promise<void> {
    return delay(this.config.settleMs, undefined, { signal: this.options.signal });
  }

  /** Removes our profiles that are stale or, at the end, this run's. No other name is ever touched. */
  async removeProfiles(which: "stale" | "own"): Promise<void> {
    const { profiles } = this.config;
    if (!profiles) return;
    const names = await this.game.state(profiles.list);
    if (!Array.isArray(names)) throw usageError(`smoke.profiles.list: "${profiles.list}" is no list of names.`);
    for (const profile of names.map(String)) {
      const isStale = Date.now() - Number(PROFILE.exec(profile)?.[1]) * 1000 > STALE_AFTER_MS;
      const isOwn = profile === this.ours.profile || profile === this.other.profile;
      if (which === "stale" ? isStale : isOwn) await this.run(profiles.delete, { profile });
    }
  }
}

export async function requireInvariants(game: Game, invariants: string[], when: string): Promise<void> {
  for (const invariant of invariants) {
    const result = await game.attempt.wait(invariant, { timeoutMs: 0 });
    if (result.status === "timeout") {
      const message = `${invariant} does not hold ${when}. The value is ${JSON.stringify(result.lastValue ?? null)}.`;
      throw new GameFailure({ code: "invariant", message });
    }
    requireOk(result);
  }
}

/** The check would have passed whatever the game did. */
export function nothingProved(message: string, hint: string): GameFailure {
  return new GameFailure({ code: "nothing-proved", message: `${message} So a pass would prove nothing.`, hint });
}

export function stateFailure(code: string, message: string, mismatches: Mismatch[], hint?: string): GameFailure {
  const rounding =
    mismatches.some((mismatch) => isRounding(mismatch, LAST_DIGITS)) &&
    `Some numbers differ only in their last digits, as doubles do after JsonUtility. "tolerance": ${LAST_DIGITS} accepts that.`;
  const hints = [hint, rounding].filter(Boolean).join(" ");
  return new GameFailure({ code, message, hint: hints || undefined }, describeMismatches(mismatches));
}
