import { resolve } from "node:path";
import { GameFailure } from "../../game/failure.js";
import { usageError } from "../../shared/failure.js";
import { someOf } from "../../shared/wording.js";
import { type Mismatch, pathOf } from "../compare.js";
import { RecordedSaves } from "../recorded-saves.js";
import { restartAndLoad } from "../round-trip.js";
import { nothingProved, stateFailure, type Trial } from "../trial.js";
import { defineCheck } from "./check.js";

export const oldSaves = defineCheck({
  needs: ["state"],
  async run(trial) {
    const saves = new RecordedSaves(resolve(trial.game.root, trial.config.oldSaves));
    if (trial.options.record !== undefined) return record(trial, saves, trial.options.record);
    const states = new Map(saves.names().map((name) => [name, saves.state(name)]));
    if (states.size === 0) {
      throw nothingProved(
        `${saves.folder} holds no save.`,
        "Record one at each release with `playproof smoke old-saves --record <name>`.",
      );
    }
    for (const [name, recorded] of states) {
      trial.options.onProgress(`Loading ${name}`);
      await requireLoads(trial, saves, name, recorded).catch((error: unknown) => {
        throw error instanceof GameFailure ? error.about(name) : error;
      });
    }
  },
});

/** Its name is its profile. */
function load(trial: Trial, saves: RecordedSaves, name: string, expected: unknown) {
  return restartAndLoad(trial, expected, new Map([...trial.initialData, ...saves.data(name)]), {
    ...trial.ours,
    profile: name,
  });
}

async function requireLoads(trial: Trial, saves: RecordedSaves, name: string, recorded: unknown): Promise<void> {
  const { loaded, unloaded } = await load(trial, saves, name, recorded);
  const isNewField = ({ place, expected }: Mismatch) => expected === undefined && place?.isItem === false;
  const differencesFrom = (state: unknown) => trial.compare(recorded, state, (mismatch) => !isNewField(mismatch));
  if (differencesFrom(unloaded).length === 0) {
    throw nothingProved(
      "The game had the recorded state before it loaded.",
      "Record a save of a game that has been played.",
    );
  }
  const mismatches = differencesFrom(loaded);
  if (mismatches.length > 0) {
    const hint = "Migrate the save. If a field was only renamed, rename it in state.json too.";
    throw stateFailure("state-differs", "It no longer loads to its recorded state.", mismatches, hint);
  }
  await trial.requireInvariants("after loading");
  trial.proved.push(`${name} loads to its recorded state.`);
  const added = new Set(trial.compare(recorded, loaded).map(({ place }) => pathOf(place, { asShape: true })));
  if (added.size > 0)
    trial.notes.push(
      `${name} was recorded before these fields existed, so they are not checked: ${someOf([...added])}.`,
    );
}

/** A save that is already there is loaded. Otherwise one is made by playing. */
async function record(trial: Trial, saves: RecordedSaves, name: string): Promise<void> {
  if (!/^[\w][\w.-]{0,79}$/.test(name))
    throw usageError(`"${name}" cannot name a save.`, "Use letters, digits and . _ - only.");
  if (saves.hasState(name))
    throw usageError(`${name} is already recorded.`, "Choose another name, or delete its state.json.");
  if (saves.data(name).size > 0) {
    const { loaded, unloaded } = await load(trial, saves, name, Symbol("not known yet"));
    if (trial.isSame(unloaded, loaded))
      throw nothingProved("Loading it changed nothing.", `Its profile is "${name}", so name its files to match.`);
    saves.write(name, loaded);
  } else {
    const { newGame, play, save } = trial.config;
    if (!newGame || !play || !save)
      throw usageError("Recording a new save needs smoke.newGame, smoke.play and smoke.save.");
    trial.ours.profile = name;
    const played = await trial.play(play, await trial.newGame());
    const { data, written } = await trial.save();
    saves.write(name, played, new Map([...data].filter(([each]) => written.includes(each))));
  }
  trial.notes.push(`Recorded ${name} in ${saves.folder}. Read its state.json, and commit the folder.`);
  await requireLoads(trial, saves, name, saves.state(name));
}
