import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { isRefusal, requireOk } from "../../game/require-ok.js";
import { usageError } from "../../shared/failure.js";
import { plural } from "../../shared/wording.js";
import { compareStates, pathOf } from "../compare.js";
import type { Step } from "../config.js";
import { fieldsAtDefault } from "../coverage.js";
import { restartAndLoad } from "../round-trip.js";
import { attemptStep, describeStep } from "../steps.js";
import { nothingProved, stateFailure, type Trial } from "../trial.js";
import { defineCheck } from "./check.js";

const MAX_KEPT_BYTES = 1024 ** 3;

/** The state after one command or one tick of the first game. */
interface Moment {
  step?: Step;
  tick: number;
  state: Buffer;
}

export const determinism = defineCheck({
  needs: ["state", "newGame", "play", "save"],
  async run(trial) {
    const fresh = await trial.newGame();
    const moments = await record(trial, fresh);
    const { state: lastState, tick: ticks } = moments.at(-1) as Moment;
    const last = unpack(lastState);
    if (trial.isSame(fresh, last))
      throw nothingProved("play did not change the state.", "Give smoke.play steps that change it.");
    const other = await requireSeedMatters(trial, moments, last);
    trial.proved.push(`Seeds ${trial.ours.seed} and ${trial.other.seed} give different games.`);

    const middle = Math.ceil((moments.length - 1) / 2);
    await trial.restart(trial.initialData);
    await trial.run(trial.config.newGame);
    await replay(trial, moments.slice(0, middle + 1), "In a second process");
    const { data } = await trial.save();
    await replay(trial, moments.slice(middle + 1), "In a second process that had saved on the way");
    trial.proved.push(`A second process had the same state after every command and each of ${plural(ticks, "tick")}.`);

    const { state, tick } = moments[middle] as Moment;
    await restartAndLoad(trial, unpack(state), data);
    await replay(
      trial,
      [{ state, tick }, ...moments.slice(middle + 1)],
      `After a save at tick ${tick}, a restart and a load`,
      "diverges-after-load",
    );
    await trial.requireInvariants("after loading");
    trial.proved.push(`So had a third, which loaded a save of tick ${tick} and played on.`);
    trial.notExercised = fieldsAtDefault(await trial.capture(), [fresh, other], trial.config.ignore);
  },
});

function pack(state: unknown): Buffer {
  return deflateRawSync(serialize(state), { level: 1 });
}

function unpack(packed: Buffer): unknown {
  return deserialize(inflateRawSync(packed));
}

/** Plays one tick at a time. The first moment is the new game. */
async function record(trial: Trial<"play">, fresh: unknown): Promise<Moment[]> {
  const moments: Moment[] = [{ tick: 0, state: pack(fresh) }];
  let [tick, bytes] = [0, 0];
  const take = async (step: Step) => {
    await trial.run([step]);
    const state = pack(await trial.capture());
    bytes += state.length;
    if (bytes > MAX_KEPT_BYTES) throw usageError(`The states of ${tick} ticks take over 1 GB.`, "Play fewer ticks.");
    moments.push({ step, tick, state });
    trial.options.onProgress(`Playing the first game: tick ${tick}`);
  };
  for (const step of trial.config.play) {
    if (typeof step === "string" || !("step" in step)) {
      await take(step);
      continue;
    }
    for (let left = step.step; left > 0 && !(step.until && (await trial.game.holds(step.until))); left--) {
      tick++;
      await take({ step: 1, timeoutMs: step.timeoutMs });
    }
    if (step.until) await trial.game.wait(step.until, { timeoutMs: 0 });
  }
  return moments;
}

async function replay(trial: Trial, moments: Moment[], where: string, code = "nondeterministic"): Promise<void> {
  for (const { step, tick, state } of moments) {
    if (step) await trial.run([step]);
    trial.options.onProgress(`${where}: tick ${tick}`);
    const [expected, actual] = [unpack(state), await trial.capture()];
    // Only a save can excuse a rounding.
    const mismatches =
      code === "nondeterministic"
        ? compareStates(expected, actual, trial.config.ignore)
        : trial.compare(expected, actual);
    if (mismatches.length === 0) continue;
    const after = !step
      ? "before any step"
      : typeof step === "object" && "step" in step
        ? ""
        : `after "${describeStep(step)}"`;
    const message = `${where}, the state first differs at tick ${tick}${after && `, ${after}`}, in ${pathOf(mismatches[0]?.place)}.`;
    const hint =
      code === "nondeterministic"
        ? "Look for an unseeded random number, a clock, a Guid or a hash code in the simulation."
        : "The save lacks something that the simulation uses, such as its random generator's position.";
    throw stateFailure(code, message, mismatches, hint);
  }
}

/** Resolves to the other seed's new game. */
async function requireSeedMatters(trial: Trial, moments: Moment[], last: unknown): Promise<unknown> {
  const { ours, other, game } = trial;
  const fresh = await trial.newGame(other);
  for (const step of moments.flatMap((moment) => moment.step ?? [])) {
    // With other luck, a command may be refused and a predicate may never hold.
    if (typeof step === "object" && "wait" in step) continue;
    const result = await attemptStep(game, typeof step === "object" && "cmd" in step ? step.cmd : step, other);
    if (!isRefusal(result)) requireOk(result);
  }
  const isOnlyEcho = (expected: unknown, actual: unknown) =>
    [ours.seed, ours.profile].some(
      (value, index) =>
        String(expected) === String(value) && String(actual) === String([other.seed, other.profile][index]),
    );
  if (trial.compare(last, await trial.capture(), ({ expected, actual }) => !isOnlyEcho(expected, actual)).length > 0)
    return fresh;
  throw nothingProved(
    `Seeds ${ours.seed} and ${other.seed} gave the same game.`,
    "Use {seed} in smoke.newGame, and play until luck has a part.",
  );
}
