import { GameFailure } from "../../game/failure.js";
import { isComposite } from "../../game/graph.js";
import { someOf } from "../../shared/wording.js";
import { type Mismatch, pathOf } from "../compare.js";
import { fieldsAtDefault } from "../coverage.js";
import { requireRoundTrip } from "../round-trip.js";
import { nothingProved } from "../trial.js";
import { defineCheck } from "./check.js";

export const spawnAndSave = defineCheck({
  needs: ["state", "newGame", "spawn", "save"],
  async run(trial) {
    const fresh = await trial.newGame();
    const spawned = await trial.play(trial.config.spawn, fresh, "spawn");
    // An item that is new, or that fills an empty slot of a pool. In JavaScript, any object may serve as a dictionary.
    const isMade = ({ place, expected, actual }: Mismatch) =>
      place?.isItem
        ? (expected === undefined || expected === null) && actual !== undefined
        : expected === undefined && isComposite(actual);
    const entities = trial.compare(fresh, spawned, isMade).map(({ place }) => pathOf(place));
    if (entities.length === 0) {
      throw nothingProved(
        "spawn added nothing to any list or dictionary of the state.",
        "Give smoke.spawn steps that make entities.",
      );
    }
    trial.proved.push(`Spawned ${someOf(entities)}.`);
    const unloaded = await requireRoundTrip(trial, spawned, fresh).catch((error: unknown) => {
      const isOrdinary =
        error instanceof GameFailure && ["state-differs", "load-regenerates"].includes(error.problem.code);
      const lost = isOrdinary
        ? error.differences.filter(({ path, actual }) => entities.includes(path) && /^(absent|null)$/.test(actual))
        : [];
      if (!isOrdinary || lost.length === 0) throw error;
      const message = `Entities that were made during play did not come back: ${someOf(lost.map(({ path }) => path))}.`;
      throw new GameFailure({ code: "entities-lost", message }, error.differences);
    });
    trial.notExercised = fieldsAtDefault(spawned, [fresh, unloaded], trial.config.ignore);
  },
});
