import type Phaser from "phaser";
import { command, expose, phaser, predicate, refuse, state } from "playproof/bridge";
import { cropNames } from "./core/crops";
import type { Session } from "./session";

/** What Playproof may do and see. A production build drops all of it. */
export function exposeGame(game: Phaser.Game, session: Session) {
  return expose({
    engine: phaser(game),
    tick: () => session.orchard.endDay(),
    commands: {
      new: command("Begins a game.", [{ seed: "int" }], (seed) => session.begin(seed)),
      plant: command("Plants a tree in the first free plot.", [{ crop: cropNames }], (crop) => {
        return session.orchard.plant(crop) || refuse("There are too few coins, or no plot is free.");
      }),
      harvest: command("Sells all ripe fruit.", () => session.orchard.harvest() || refuse("Nothing is ripe.")),
      save: command("Saves to localStorage.", () => session.save()),
      load: command("Loads the save.", () => session.load() || refuse("The save is missing or damaged.")),
    },
    state: {
      world: state("All that a save must hold.", () => session.orchard.world),
      outcome: state("playing, won or lost.", () => session.orchard.outcome),
    },
    predicates: {
      game_ready: predicate("A screen is up.", () => game.scene.getScenes().length > 0),
      ripe: predicate("A tree bears fruit.", () => session.orchard.canHarvest()),
      game_over: predicate("The game is won or lost.", () => session.orchard.outcome !== "playing"),
    },
  });
}

export type Exposed = ReturnType<typeof exposeGame>;
