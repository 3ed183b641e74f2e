import { changesBetween, type SavedData } from "../../game/saved-data.js";
import { usageError } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { plural, someOf } from "../../shared/wording.js";
import { type Damage, keyDamages, wholeDamages } from "../damage.js";
import { DamagedLoads, type DamagedSave, type Reaction } from "../damaged-loads.js";
import { restartAndLoad } from "../round-trip.js";
import { nothingProved, type Trial } from "../trial.js";
import { defineCheck } from "./check.js";

const MOST_DAMAGES = 5000;

export const loadCorrupted = defineCheck({
  needs: ["state", "newGame", "play", "save"],
  async run(trial) {
    const played = await trial.play(trial.config.play, await trial.newGame());
    const { data: intact, written } = await trial.save();
    const ownWays = await ownDamages(trial, intact);
    const databases = written.filter((name) => /^prefs\/.*\.database$/.test(name));
    if (databases.length > 0 && ownWays.length === 0) {
      throw nothingProved(
        `${someOf(databases)} is in IndexedDB, which only the game's own commands can damage.`,
        "List commands that spoil its records in smoke.damage.",
      );
    }
    const { loaded: intactState, unloaded } = await restartAndLoad(trial, played, intact);
    if (trial.isSame(unloaded, intactState))
      throw nothingProved("Loading the undamaged save changed nothing.", "Run save-load first.");
    trial.proved.push(`The undamaged save loads: ${someOf(written)}.`);

    const casesOf = (damagesOf: (name: string, content: Buffer) => Damage[]) =>
      written
        .filter((name) => !databases.includes(name))
        .flatMap((name) => damagesOf(name, intact.get(name) as Buffer).map((damage) => caseOf(intact, name, damage)));
    const [byKey, whole] = [casesOf(keyDamages), [...casesOf(wholeDamages), ...ownWays]];
    const total = byKey.length + whole.length;
    if (total === 0) throw nothingProved("The save is empty, so there is nothing to damage.", "Check smoke.save.");
    if (total > MOST_DAMAGES) {
      throw usageError(
        `The save can be damaged in ${total} ways, over the limit of ${MOST_DAMAGES}.`,
        "Make smoke.play shorter.",
      );
    }
    const loader = new DamagedLoads(trial, intact, intactState);
    const isReadAfresh = byKey.length > 0 && (await loader.readsAfresh());

    const reactions: Reaction[] = [];
    for (const subject of [...byKey, ...whole]) {
      trial.options.onProgress(`[${reactions.length + 1}/${total}] ${subject.label}`);
      reactions.push(await loader.react(subject, !isReadAfresh || reactions.length >= byKey.length));
    }
    if (isReadAfresh) {
      // What a game does about a load as it quits shows only with a restart.
      const firstOfKind = new Map(
        reactions
          .map(({ kind }, index) => [kind, byKey[index]] as const)
          .slice(0, byKey.length)
          .reverse(),
      );
      for (const subject of firstOfKind.values()) await loader.react(subject as DamagedSave, true);
      trial.notes.push(
        `${byKey.length} damaged keys were loaded with no restart, once the game had shown that each load reads the save afresh. The first with each reaction was repeated with one.`,
      );
    }
    if (reactions.every(({ kind }) => kind === "recovered") && (await loader.loadsWithNoSave())) {
      throw nothingProved(
        `The game loads its state even without ${someOf(written)}, so its real save was not damaged.`,
        "It saves where Playproof does not look, such as in a cookie, a page's private file system or on a server.",
      );
    }
    await trial.restart(intact);
    if (byKey.length + ownWays.length === 0) {
      trial.notes.push(
        "The save is not JSON, so no single key was damaged. smoke.damage can name commands that do that.",
      );
    }
    report(trial, reactions);
  },
});

function caseOf(intact: SavedData, name: string, { label, apply, fallback }: Damage): DamagedSave {
  const data = () => new Map([...[...intact].filter(([each]) => each !== name), ...apply()]);
  return { label, data, fallback: fallback && caseOf(intact, name, fallback) };
}

async function ownDamages(trial: Trial, intact: SavedData): Promise<DamagedSave[]> {
  const found = [];
  for (const command of trial.config.damage) {
    await trial.run([command]);
    const data = await trial.game.savedData();
    if (changesBetween(intact, data).length === 0)
      throw nothingProved(`"${command}" damaged nothing.`, "It must change the save.");
    found.push({ label: `the save after "${command}"`, data: () => data });
    await trial.game.replaceSavedData(intact);
  }
  return found;
}

function report(trial: Trial, reactions: Reaction[]): void {
  const those = (wanted: Reaction["kind"]) => reactions.flatMap(({ kind, label }) => (kind === wanted ? label : []));
  const [changed, untried] = [those("changed"), those("needs-editor")];
  const nulled = reactions.filter(({ isFallback, kind }) => isFallback && kind !== "needs-editor");
  trial.proved.push(
    `Of ${plural(reactions.length - untried.length, "damaged save")}, ${those("refused").length} were refused, ${those("recovered").length} loaded whole and ${changed.length} loaded as another state.`,
    "None of those led to a crash, a hang or an overwritten save.",
  );
  if (changed.length > 0)
    trial.notes.push(`These loaded as another state, with no refusal and no error log: ${someOf(changed, 10)}.`);
  if (nulled.length > 0) {
    trial.notes.push(
      `${plural(nulled.length, "key was", "keys were")} retyped to null, since only Unity knows how JsonUtility reads another type there.`,
    );
  }
  if (untried.length === 0) return;
  throw new PlayproofError("usage", {
    code: "needs-editor",
    message: `Loading ${plural(untried.length, "damaged save")} reached something that only Unity can do: ${someOf(untried)}.`,
    hint: "Run the check in the Editor or on a player.",
  });
}
