import { GameFailure } from "../../game/failure.js";
import { randomBot, scriptedBot } from "../bots.js";
import { playability as playSeeds, tally } from "../playability.js";
import { nothingProved } from "../trial.js";
import { defineCheck } from "./check.js";

export const playability = defineCheck({
  needs: ["state", "newGame", "playability"],
  async run(trial) {
    const {
      playability: { bots, ...rules },
      newGame,
      invariants,
      seed: firstSeed,
    } = trial.config;
    const { profile } = trial.ours;
    if (trial.isSame(await trial.newGame(), await trial.newGame({ ...trial.other, profile }))) {
      throw nothingProved("Two seeds gave the same new game.", "Use {seed} in smoke.newGame.");
    }
    for (const { name, choices, script = [], bands } of bots) {
      trial.options.onProgress(`${name} plays ${rules.seeds} seeds`);
      const bot = choices ? randomBot(choices) : scriptedBot(script);
      const counts = await playSeeds(trial.game, {
        ...rules,
        newGame,
        invariants,
        firstSeed,
        profile,
        bot,
        bands,
      }).catch((error: unknown) => {
        throw error instanceof GameFailure ? error.about(name) : error;
      });
      trial.proved.push(`${name} played ${rules.seeds} seeds within its bands: ${tally(Object.entries(counts))}.`);
    }
  },
});
