import { GameFailure } from "../game/failure.js";
import { isRefusal, requireOk } from "../game/require-ok.js";
import { changesBetween, type SavedData } from "../game/saved-data.js";
import { PlayproofError } from "../shared/problem.js";
import { someOf } from "../shared/wording.js";
import { attemptStep } from "./steps.js";
import type { Trial } from "./trial.js";

export interface DamagedSave {
  label: string;
  data(): SavedData;
  fallback?: DamagedSave;
}

export interface Reaction {
  label: string;
  kind: "refused" | "recovered" | "changed" | "needs-editor";
  isFallback?: boolean;
}

/** Gives a game damaged saves, and throws if one makes it crash, hang or lose what is left. */
export class DamagedLoads {
  /** @param intactState What the undamaged save loads as. */
  constructor(
    private readonly trial: Trial,
    private readonly intact: SavedData,
    private readonly intactState: unknown,
  ) {}

  /** A game that reads the store at each load needs no restart for each key. One that has cached it would pass on nothing. */
  async readsAfresh(): Promise<boolean> {
    const { trial } = this;
    const loadsIntactFrom = async (data: SavedData) => {
      await trial.newGame(trial.other);
      await trial.game.replaceSavedData(data);
      return this.loadsIntact();
    };
    return !(await loadsIntactFrom(trial.initialData)) && (await loadsIntactFrom(this.intact));
  }

  async loadsWithNoSave(): Promise<boolean> {
    await this.trial.restart(this.trial.initialData);
    return this.loadsIntact();
  }

  async react({ label, data, fallback }: DamagedSave, restarts: boolean): Promise<Reaction> {
    const { trial } = this;
    const { game } = trial;
    const damaged = data();
    if (restarts) await game.stop();
    else await trial.newGame(trial.other);
    game.requireNoErrors();
    await game.replaceSavedData(damaged);
    try {
      if (restarts) await trial.start();
      const kind = await this.load();
      // A game may save over it a little later, or as it quits.
      if (restarts) await trial.settle().then(() => game.stop());
      this.hasLoggedRefusal();
      if (kind !== "recovered") this.requireKept(damaged, await game.savedData());
      return { label, kind };
    } catch (error) {
      if (error instanceof GameFailure) throw error.about(`With ${label}`);
      if (!(error instanceof PlayproofError) || error.problems[0]?.code !== "needs-editor") throw error;
    }
    // A trap has cut its code short, so this process is not to be trusted.
    await game.kill();
    game.takeErrors();
    await trial.restart(this.intact);
    return fallback
      ? { ...(await this.react(fallback, restarts)), label, isFallback: true }
      : { label, kind: "needs-editor" };
  }

  private async loadsIntact(): Promise<boolean> {
    const { trial } = this;
    for (const step of trial.config.load ?? []) {
      if ((await attemptStep(trial.game, step, trial.ours)).status !== "ok") break;
    }
    // How it takes a missing save is not the question here.
    trial.game.takeErrors();
    return trial.isSame(this.intactState, await trial.captureIfAny());
  }

  private async load(): Promise<Reaction["kind"]> {
    const { trial } = this;
    const before = await trial.captureIfAny();
    for (const step of trial.config.load ?? []) {
      const result = await attemptStep(trial.game, step, trial.ours);
      if (isRefusal(result)) return this.afterRefusal(before);
      requireOk(result);
    }
    const state = await trial.captureIfAny();
    const hasSaidSo = this.hasLoggedRefusal();
    if (trial.isSame(this.intactState, state)) return "recovered";
    if (state !== undefined && state !== null) await trial.requireInvariants("after that load");
    return hasSaidSo ? "refused" : "changed";
  }

  private async afterRefusal(before: unknown): Promise<"refused"> {
    const { trial } = this;
    // A loader that logs the exception it caught, and then refuses, has dealt with it.
    trial.game.takeErrors();
    const state = await trial.captureIfAny();
    const isHalfLoaded = state !== undefined && state !== null && !trial.isSame(before, state);
    if (isHalfLoaded) await trial.requireInvariants("after that load was refused");
    return "refused";
  }

  /** An error log is one way to refuse. A logged exception is a crash that the engine caught. */
  private hasLoggedRefusal(): boolean {
    const errors = this.trial.game.takeErrors();
    const thrown = errors.find(({ type, index }) => type === "Exception" || index === 0);
    if (!thrown) return errors.length > 0;
    throw new GameFailure({
      code: "game-exception",
      message: `${thrown.message}\n${thrown.stackTrace ?? ""}`.trimEnd(),
      hint: "If the game caught it, make the load command refuse, or log an error in place of the exception.",
    });
  }

  /** What is left of a damaged save may be all that a player has. It may be moved, but not lost. */
  private requireKept(damaged: SavedData, now: SavedData): void {
    const isKept = (content?: Buffer) => !content?.length || [...now.values()].some((each) => each.equals(content));
    const lost = changesBetween(this.intact, damaged).filter((name) => !isKept(damaged.get(name)));
    if (lost.length === 0) return;
    throw new GameFailure({
      code: "save-overwritten",
      message: `the game overwrote or deleted ${someOf(lost)}, and kept no copy.`,
      hint: "Leave a save that does not load as it is, or move it aside before the next save.",
    });
  }
}
