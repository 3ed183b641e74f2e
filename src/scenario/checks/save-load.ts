import { fieldsAtDefault } from "../coverage.js";
import { requireRoundTrip } from "../round-trip.js";
import { defineCheck } from "./check.js";

export const saveLoad = defineCheck({
  needs: ["state", "newGame", "play", "save"],
  async run(trial) {
    // An earlier game in the same process, whose writers must not touch the next one's save.
    const earlier = await trial.newGame(trial.other);
    const fresh = await trial.newGame();
    const played = await trial.play(trial.config.play, fresh);
    trial.proved.push(`Played seed ${trial.ours.seed}, which changed the state.`);
    await requireRoundTrip(trial, played, fresh);
    trial.notExercised = fieldsAtDefault(played, [fresh, earlier], trial.config.ignore);
  },
});
