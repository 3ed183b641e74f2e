import { setTimeout as delay } from "node:timers/promises";
import { GameFailure } from "../../game/failure.js";
import { someOf } from "../../shared/wording.js";
import { nothingProved, type Trial } from "../trial.js";
import { defineCheck } from "./check.js";

/** For a layout, a transition or an animation. */
const PATIENCE_MS = 3000;
const POLL_MS = 30;

export const wiring = defineCheck({
  needs: ["state", "newGame", "wiring"],
  needsScreen: true,
  async run(trial) {
    const { screens, change, click } = trial.config.wiring;
    // Transitions need time to pass.
    await trial.game.resume();
    for (const { name, open, shows } of screens) {
      const before = open ? await textsOn(trial) : [];
      const hasRedrawn = open ? await watchPicture(trial) : undefined;
      await trial.run(open);
      const isNew = (text: string) => !before.includes(text) && text.includes(shows ?? "");
      if (!(await eventually(async () => (await textsOn(trial)).some(isNew)))) {
        throw await unseen(
          trial,
          "screen-empty",
          `The screen "${name}" did not show ${shows ? `"${shows}"` : "anything"}${open ? " new when it was opened" : ""}.`,
        );
      }
      if (hasRedrawn && !(await eventually(hasRedrawn)))
        throw undrawn("screen-empty", `The screen "${name}" was opened`);
      trial.proved.push(`The screen "${name}" opens and shows something.`);
    }

    const fresh = await trial.newGame();
    if (trial.config.pause) await trial.game.pause();
    const isShown = async () => (await textsOn(trial)).some((text) => text.includes(change.shows));
    if (!(await eventually(async () => !(await isShown())))) {
      throw nothingProved(
        `The screen shows "${change.shows}" before the change.`,
        "Give smoke.wiring.change a text that only the change brings.",
      );
    }
    const hasRedrawn = await watchPicture(trial);
    await trial.play(change.do, fresh, "wiring.change.do");
    if (!(await eventually(isShown))) {
      throw await unseen(
        trial,
        "change-not-shown",
        `The simulation changed, and the screen never showed "${change.shows}".`,
      );
    }
    if (!(await eventually(hasRedrawn))) throw undrawn("change-not-shown", `A text became "${change.shows}"`);
    trial.proved.push("A change in the simulation reaches the screen.");

    const before = await trial.capture();
    await trial.settle();
    if (!trial.isSame(before, await trial.capture())) {
      throw nothingProved(
        "The state changes with no click.",
        "Make the game stand still while it is paused, or list what moves in smoke.ignore.",
      );
    }
    await trial.run([{ click }]);
    if (!(await eventually(async () => !trial.isSame(before, await trial.capture())))) {
      throw new GameFailure({
        code: "click-not-wired",
        message: `A click on "${click}" did not change the simulation.`,
      });
    }
    trial.proved.push(`A click on "${click}" reaches the simulation.`);
  },
});

async function textsOn({ game }: Trial): Promise<string[]> {
  const widgets = await game.state<{ Text: string }[]>("screen");
  return widgets.map(({ Text }) => Text.trim()).filter(Boolean);
}

/** A canvas shows its display list only if the game draws that. Unity draws each frame by itself. */
async function watchPicture({ game }: Trial): Promise<() => Promise<boolean>> {
  if (game.on !== "browser") return async () => true;
  const { png } = await game.screenshot();
  return async () => !png.equals((await game.screenshot()).png);
}

function undrawn(code: string, event: string): GameFailure {
  const hint = "Look for a canvas that is not drawn again, or for something that covers all of it.";
  return new GameFailure({ code, message: `${event}, and not one pixel changed.`, hint });
}

async function eventually(holds: () => Promise<boolean>): Promise<boolean> {
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; await delay(POLL_MS)) {
    if (await holds()) return true;
  }
  return false;
}

async function unseen(trial: Trial, code: string, message: string): Promise<GameFailure> {
  const texts = (await textsOn(trial)).map((text) => JSON.stringify(text));
  return new GameFailure({ code, message: `${message} It shows ${someOf(texts, 10) || "no text"}.` });
}
