import { setTimeout as delay } from "node:timers/promises";
import { GameFailure } from "../game/failure.js";
import { changesBetween, type SavedData } from "../game/saved-data.js";
import { someOf } from "../shared/wording.js";
import { nothingProved, stateFailure, type Trial } from "./trial.js";

/** How long a wrong state is watched, only to name its cause. */
const LATE_RESTORE_MS = 1500;
const POLL_MS = 100;

/**
 * Restarts the game with that saved data and loads it. Resolves to the state, and to the one that it had to replace.
 * @param expected What the load should give. A game that has it without loading proves nothing.
 */
export async function restartAndLoad(trial: Trial, expected: unknown, data?: SavedData, values = trial.ours) {
  const { game, config } = trial;
  let unloaded: unknown;
  if (config.load) {
    await trial.restart(data);
    unloaded = await trial.captureIfAny();
    await trial.settle();
    if (!trial.isSame(expected, unloaded) && trial.isSame(expected, await trial.captureIfAny())) throw restoredLate();
  } else {
    // It loads as it starts, so the control is a start without the save.
    await game.stop();
    const saved = data ?? (await game.savedData());
    await trial.restart(trial.initialData);
    unloaded = await trial.captureIfAny();
    await trial.restart(saved);
  }
  if (trial.isSame(expected, unloaded)) {
    const hint = config.load
      ? "If the game loads as it starts, leave smoke.load out."
      : "Check that smoke.state names the live state.";
    throw nothingProved("The restarted game had the saved state before it loaded.", hint);
  }
  await trial.run(config.load, values);
  return { loaded: await trial.capture(), unloaded };
}

/** Saves the present state, restarts, loads, and requires that state again. Resolves to the state before the load. */
export async function requireRoundTrip(trial: Trial, saved: unknown, newGame: unknown): Promise<unknown> {
  const { data, written } = await trial.save();
  await trial.settle();
  await trial.game.stop();
  const changedLater = changesBetween(data, await trial.game.savedData());
  const rewritten = changedLater.filter((name) => written.includes(name));
  trial.proved.push(`Saved to ${someOf(written)}.`);

  const { loaded, unloaded } = await restartAndLoad(trial, saved);
  const mismatches = trial.compare(saved, loaded);
  if (mismatches.length > 0) {
    if (await becomes(trial, saved)) throw restoredLate();
    if (rewritten.length > 0 && (await loadsAsFirstWritten(trial, saved, data))) {
      const message = `The save was right, and was overwritten after the game had called it finished: ${someOf(rewritten)}. A writer has outlived its session.`;
      throw stateFailure(
        "writer-outlives-session",
        message,
        mismatches,
        "Stop a session's background writers when it ends.",
      );
    }
    if (trial.isSame(newGame, loaded)) {
      throw stateFailure(
        "load-regenerates",
        "The load gave a new game of the same seed. Nothing that was played came back.",
        mismatches,
      );
    }
    const hint = "Save and load those fields. If they are caches or belong to the session, list them in smoke.ignore.";
    throw stateFailure(
      "state-differs",
      "The state after a restart and a load is not the one that was saved.",
      mismatches,
      hint,
    );
  }
  await trial.settle();
  const drift = trial.compare(loaded, await trial.capture());
  if (drift.length > 0) {
    const hint = "Something is still loading after the game says that it is ready, or runs while it is paused.";
    throw stateFailure("state-drifts", "The loaded state then changed by itself.", drift, hint);
  }
  await trial.requireInvariants("after loading");
  if (changedLater.length > 0) await requireRightAtOnce(trial, saved, data, changedLater);
  trial.proved.push(
    "Restarted, and the game did not have that state until it loaded.",
    "After the load, the whole state is the same.",
  );
  return unloaded;
}

/** An autosave on quitting, or a write that came after "finished", would hide a bad save. */
async function requireRightAtOnce(
  trial: Trial,
  saved: unknown,
  data: SavedData,
  changedLater: string[],
): Promise<void> {
  const subject = `With the save as it was when the game called it finished, before a later write to ${someOf(changedLater)}`;
  const { loaded } = await restartAndLoad(trial, saved, data).catch((error: unknown) => {
    throw error instanceof GameFailure ? error.about(subject) : error;
  });
  const mismatches = trial.compare(saved, loaded);
  if (mismatches.length === 0) return;
  const hint = "A crash would lose this. Call the save finished only once all of it is written.";
  throw stateFailure("state-differs", `${subject}: the load gives another state.`, mismatches, hint);
}

async function becomes(trial: Trial, expected: unknown): Promise<boolean> {
  for (const end = performance.now() + LATE_RESTORE_MS; performance.now() < end; ) {
    await delay(POLL_MS);
    if (trial.isSame(expected, await trial.captureIfAny())) return true;
  }
  return false;
}

/** The check has failed either way. This tells a save that was overwritten from one that was wrong from the start. */
async function loadsAsFirstWritten(trial: Trial, saved: unknown, data: SavedData): Promise<boolean> {
  const overwritten = await trial.game.savedData();
  const { loaded } = await restartAndLoad(trial, saved, data);
  await trial.game.replaceSavedData(overwritten);
  return trial.isSame(saved, loaded);
}

function restoredLate(): GameFailure {
  return new GameFailure({
    code: "ready-before-restore",
    message: "The game said that it was ready, or that the load had ended, before its saved data was restored.",
    hint: "A change that a player makes in between is lost. Make game_ready, or the load command, wait for the restore.",
  });
}
