import { GameFailure } from "../../game/failure.js";
import { isRefusal, requireOk } from "../../game/require-ok.js";
import { changesBetween, type SavedData } from "../../game/saved-data.js";
import { usageError } from "../../shared/failure.js";
import { plural, someOf } from "../../shared/wording.js";
import { type Damage, keyDamages, wholeDamages } from "../damage.js";
import { restartAndLoad } from "../round-trip.js";
import { attemptStep } from "../steps.js";
import { nothingProved, type Trial } from "../trial.js";
import { defineCheck } from "./check.js";

const MOST_DAMAGES = 5000;

type Reaction = "refused" | "recovered" | "changed";

/** What a load is given, and what it gives when nothing is wrong. */
interface Case {
  label: string;
  data: SavedData;
  intact: SavedData;
  intactState: unknown;
}

export const loadCorrupted = defineCheck({
  needs: ["state", "newGame", "play", "save"],
  async run(trial) {
    const played = await trial.play(trial.config.play, await trial.newGame());
    const { data: intact, written } = await trial.save();
    const ownWays = await ownDamages(trial, intact);
    const { loaded: intactState, unloaded } = await restartAndLoad(trial, played, intact);
    if (trial.isSame(unloaded, intactState))
      throw nothingProved("Loading the undamaged save changed nothing.", "Run save-load first.");
    trial.proved.push(`The undamaged save loads: ${someOf(written)}.`);

    const casesOf = (damagesOf: (name: string, content: Buffer) => Damage[]) =>
      written.flatMap((name) => damagesOf(name, intact.get(name) as Buffer).map((damage) => ({ ...damage, name })));
    const [whole, byKey] = [casesOf(wholeDamages), casesOf(keyDamages)];
    const total = ownWays.length + whole.length + byKey.length;
    if (total === 0) throw nothingProved("The save is empty, so there is nothing to damage.", "Check smoke.save.");
    if (total > MOST_DAMAGES) {
      throw usageError(
        `The save can be damaged in ${total} ways, over the limit of ${MOST_DAMAGES}.`,
        "Make smoke.play shorter.",
      );
    }
    const isReadAfresh = byKey.length > 0 && (await readsAfresh(trial, intact, intactState));

    const reactions = new Map<string, Reaction>();
    const attempt = async (label: string, data: SavedData, restarts: boolean) => {
      trial.options.onProgress(`[${reactions.size + 1}/${total}] ${label}`);
      reactions.set(label, await react(trial, { label, data, intact, intactState }, restarts));
    };
    const damaged = ({ name, apply }: Damage & { name: string }) =>
      new Map([...[...intact].filter(([each]) => each !== name), ...apply()]);
    for (const each of byKey) await attempt(each.label, damaged(each), !isReadAfresh);
    for (const each of whole) await attempt(each.label, damaged(each), true);
    for (const { label, data } of ownWays) await attempt(label, data, true);
    await trial.restart(intact);
    report(trial, reactions, isReadAfresh ? byKey.length : 0);
    if (byKey.length + ownWays.length === 0) {
      trial.notes.push(
        "The save is not JSON, so no single key was damaged. smoke.damage can name commands that do that.",
      );
    }
  },
});

async function ownDamages(trial: Trial, intact: SavedData): Promise<Pick<Case, "label" | "data">[]> {
  const found = [];
  for (const command of trial.config.damage) {
    await trial.run([command]);
    const data = await trial.game.savedData();
    if (changesBetween(intact, data).length === 0)
      throw nothingProved(`"${command}" damaged nothing.`, "It must change the save.");
    found.push({ label: `the save after "${command}"`, data });
    await trial.game.replaceSavedData(intact);
  }
  return found;
}

/** A game that reads the store at each load needs no restart for each key. One that has cached it would pass on nothing. */
async function readsAfresh(trial: Trial, intact: SavedData, intactState: unknown): Promise<boolean> {
  if (!trial.config.load) return false;
  const loadsIntact = async (data: SavedData) => {
    await trial.newGame(trial.other);
    await trial.game.replaceSavedData(data);
    for (const step of trial.config.load ?? []) {
      if ((await attemptStep(trial.game, step, trial.ours)).status !== "ok") break;
    }
    // How it takes a missing save is not the question here.
    trial.game.takeErrors();
    return trial.isSame(intactState, await trial.captureIfAny());
  };
  return !(await loadsIntact(trial.initialData)) && (await loadsIntact(intact));
}

async function react(trial: Trial, subject: Case, restarts: boolean): Promise<Reaction> {
  const { game } = trial;
  if (restarts) await game.stop();
  else await trial.newGame(trial.other);
  game.requireNoErrors();
  await game.replaceSavedData(subject.data);
  try {
    if (restarts) await trial.start();
    const reaction = await load(trial, subject);
    if (restarts) await trial.settle().then(() => game.stop());
    requireNoException(trial);
    if (reaction !== "recovered") requireKept(subject, await game.savedData());
    return reaction;
  } catch (error) {
    throw error instanceof GameFailure ? error.about(`With ${subject.label}`) : error;
  }
}

async function load(trial: Trial, { intactState }: Case): Promise<Reaction> {
  for (const step of trial.config.load ?? []) {
    const result = await attemptStep(trial.game, step, trial.ours);
    if (isRefusal(result)) return "refused";
    requireOk(result);
  }
  const hasSaidSo = requireNoException(trial);
  const state = await trial.captureIfAny();
  if (trial.isSame(intactState, state)) return "recovered";
  if (state !== undefined && state !== null) await trial.requireInvariants("after that load");
  return hasSaidSo ? "refused" : "changed";
}

/** An error log is how a game may refuse. Resolves to whether there was one. */
function requireNoException({ game }: Trial): boolean {
  const errors = game.takeErrors();
  const thrown = errors.find(
    ({ type, index, message }) => type === "Exception" || index === 0 || message.endsWith("needs the Unity Editor."),
  );
  if (!thrown) return errors.length > 0;
  throw new GameFailure({ code: "game-exception", message: `${thrown.message}\n${thrown.stackTrace ?? ""}`.trimEnd() });
}

/** What is left of a damaged save may be all that a player has. It may be moved, but not lost. */
function requireKept({ data, intact }: Case, now: SavedData): void {
  const isKept = (content?: Buffer) => !content?.length || [...now.values()].some((each) => each.equals(content));
  const lost = changesBetween(intact, data).filter((name) => !isKept(data.get(name)));
  if (lost.length === 0) return;
  throw new GameFailure({
    code: "save-overwritten",
    message: `the game overwrote or deleted ${someOf(lost)}, and kept no copy.`,
    hint: "Leave a save that does not load as it is, or move it aside before the next save.",
  });
}

function report(trial: Trial, reactions: Map<string, Reaction>, withoutRestart: number): void {
  const those = (reaction: Reaction) => [...reactions].flatMap(([label, each]) => (each === reaction ? label : []));
  const changed = those("changed");
  trial.proved.push(
    `Of ${plural(reactions.size, "damaged save")}, ${those("refused").length} were refused, ${those("recovered").length} loaded whole and ${changed.length} loaded as another state.`,
    "None led to a crash, a hang or an overwritten save.",
  );
  if (changed.length > 0)
    trial.notes.push(`These loaded as another state, with no refusal and no error log: ${someOf(changed, 10)}.`);
  if (withoutRestart > 0) {
    trial.notes.push(
      `${withoutRestart} damaged keys were loaded with no restart, once the game had shown that each load reads the save afresh.`,
    );
  }
}
