import { distance } from "fastest-levenshtein";
import { GameFailure } from "../game/failure.js";
import type { Game } from "../game/game.js";
import { isComposite } from "../game/graph.js";
import { isRefusal, requireOk } from "../game/require-ok.js";
import { usageError } from "../shared/failure.js";
import { plural } from "../shared/wording.js";
import { type Bot, seededRandom } from "./bots.js";
import type { Step } from "./config.js";
import { shrink } from "./shrink.js";
import { attemptStep, describeStep, fill } from "./steps.js";
import { nothingProved, requireInvariants } from "./trial.js";

const SHRINK_MS = 20_000;
const UNFINISHED = "unfinished";

export interface Playability {
  /** With `{seed}`. It must work after an earlier game too. */
  newGame: Step[];
  bot: Bot;
  /** What follows the bot's commands. Default: one tick. */
  turn?: Step[];
  /** The predicate that ends a game. One that has not ended after `maxTurns` has the outcome `unfinished`. */
  until: string;
  /** The key that tells how it ended. */
  outcome: string;
  /** For an outcome, the least and the most share of the games that may have it, from 0 to 1. */
  bands: Record<string, [least: number, most: number]>;
  /** They must hold after every step. */
  invariants?: string[];
  /** Default: 20, from `firstSeed`, which is 1. */
  seeds?: number;
  firstSeed?: number;
  /** Default: 1000. */
  maxTurns?: number;
  profile?: string;
}

/** One seed's game: the steps that were taken, and how it ended or what went wrong. */
interface Played {
  seed: number;
  steps: Step[];
  outcome?: string;
  failure?: GameFailure;
}

/** Has a bot play many seeds. Resolves to the number of games with each outcome, and throws if one is outside its band. */
export async function playability(
  { untyped: game }: Pick<Game, "untyped">,
  rules: Playability,
): Promise<Record<string, number>> {
  const { seeds = 20, firstSeed = 1, bands } = rules;
  if (!(seeds >= 1) || !Object.values(bands).some(([least, most]) => least > 0 || most < 1)) {
    throw usageError("Playability needs at least one seed, and a band that can be missed.");
  }
  const games: Played[] = [];
  const moves: Moves = { tried: 0, accepted: 0 };
  for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
    const played = await playOnce(game, rules, seed, (take, isOver) => playBot(game, rules, seed, take, isOver, moves));
    if (played.failure) throw await withReplay(game, rules, played, played.failure);
    if (played.steps.length === 0)
      throw nothingProved(`${rules.until} held before the first turn.`, "It must mean that the game is over.");
    games.push(played);
  }
  if (moves.tried > 0 && moves.accepted === 0)
    throw nothingProved(
      `The game refused all of the bot's ${plural(moves.tried, "command")}.`,
      "Check their arguments.",
    );
  const counts = new Map<string, number>();
  for (const { outcome = "" } of games) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  for (const [outcome, [least, most]] of Object.entries(bands)) {
    if (!counts.has(outcome) && outcome !== UNFINISHED)
      await requireKnownOutcome(game, rules, outcome, [...counts.keys()]);
    const share = (counts.get(outcome) ?? 0) / seeds;
    if (share >= least && share <= most) continue;
    const message = `${outcome} came in ${counts.get(outcome) ?? 0} of ${plural(seeds, "game")}, outside its band of ${least} to ${most}. All outcomes: ${tally(counts)}.`;
    const [shortest] = games
      .filter((each) => (each.outcome === outcome) === share > most)
      .sort((a, b) => a.steps.length - b.steps.length);
    const failure = new GameFailure({ code: "outside-band", message });
    throw shortest ? await withReplay(game, rules, shortest, failure) : failure;
  }
  if (counts.has(UNFINISHED) && !(UNFINISHED in bands)) {
    const message = `${rules.until} never held in ${plural(counts.get(UNFINISHED) ?? 0, "game")}. All outcomes: ${tally(counts)}.`;
    throw new GameFailure({
      code: "game-unfinished",
      message,
      hint: `Raise maxTurns, or give "${UNFINISHED}" a band.`,
    });
  }
  return Object.fromEntries(counts);
}

export function tally(counts: Iterable<[string, number]>): string {
  return [...counts].map(([outcome, count]) => `${count} ${outcome}`).join(", ");
}

/** An outcome that is misspelt never occurs, which a band from 0 would accept. */
async function requireKnownOutcome(game: Game, rules: Playability, outcome: string, seen: string[]): Promise<void> {
  // An enum's key refuses it.
  await game.holds(`${rules.outcome} == ${/^(true|false|-?\d+)$/.test(outcome) ? outcome : JSON.stringify(outcome)}`);
  const isAlike = (other: string) =>
    distance(other.toLowerCase(), outcome.toLowerCase()) <= (outcome.length > 3 ? 2 : 0);
  const meant = seen.find((other) => !Object.hasOwn(rules.bands, other) && isAlike(other));
  if (meant === undefined) return;
  throw usageError(
    `No game ended as "${outcome}", and some as "${meant}".`,
    `Correct the band's name, or give "${meant}" a band too.`,
  );
}

type Moves = Record<"tried" | "accepted", number>;
type Take = (step: Step) => Promise<boolean>;

async function playBot(
  game: Game,
  rules: Playability,
  seed: number,
  take: Take,
  isOver: () => Promise<boolean>,
  moves: Moves,
): Promise<void> {
  const { turn = [{ step: 1 }], maxTurns = 1000 } = rules;
  const [player, random] = [rules.bot(), seededRandom(seed)];
  const play: Take = async (step) => {
    const isAccepted = await take(step);
    moves.tried++;
    if (isAccepted) moves.accepted++;
    return isAccepted;
  };
  for (let number = 0; number < maxTurns && !(await isOver()); number++) {
    await player({ game, number, random, play });
    for (const step of turn) await take(step);
  }
}

async function playOnce(
  game: Game,
  rules: Playability,
  seed: number,
  play: (take: Take, isOver: () => Promise<boolean>) => Promise<void>,
): Promise<Played> {
  const values = { seed, profile: rules.profile };
  const steps: Step[] = [];
  const isOver = () => game.holds(rules.until);
  const take: Take = async (step) => {
    steps.push(step);
    const result = await attemptStep(game, step, values);
    if (!isRefusal(result)) requireOk(result);
    await requireInvariants(game, rules.invariants ?? [], "during play");
    return !isRefusal(result);
  };
  for (const step of rules.newGame) requireOk(await attemptStep(game, step, values));
  try {
    await play(take, isOver);
    game.requireNoErrors();
    const outcome = (await isOver()) ? await game.state(rules.outcome) : UNFINISHED;
    if (isComposite(outcome))
      throw usageError(`The outcome "${rules.outcome}" is an object.`, "Name a key that holds one value.");
    return { seed, steps, outcome: String(outcome) };
  } catch (error) {
    if (!(error instanceof GameFailure)) throw error;
    game.takeErrors();
    return { seed, steps, failure: error };
  }
}

/** The failure, with the shortest list of steps found that leads to the same end. */
async function withReplay(game: Game, rules: Playability, played: Played, failure: GameFailure): Promise<GameFailure> {
  // Values and numbers change as steps are dropped.
  const signOf = ({ outcome, failure: fault }: Played) =>
    outcome ??
    `${fault?.problem.code} ${fault?.message.split("\n")[0]?.replace(/ The value is .*|\(and \d+ more.*?\)|[\d\s]+/g, "")}`;
  let isBroken = isFatal(played);
  const replay = async (steps: Step[]) => {
    if (isBroken)
      await game
        .kill()
        .then(() => game.start())
        .then(() => game.pause());
    const again = await playOnce(game, rules, played.seed, async (take) => {
      for (const step of steps) await take(step);
    });
    isBroken = isFatal(again);
    return signOf(again) === signOf(played) ? again.steps.length : undefined;
  };
  const replays = played.outcome !== UNFINISHED && (await replay(played.steps)) !== undefined;
  const { items, isMinimal } = replays
    ? await shrink(played.steps, replay, SHRINK_MS)
    : { items: played.steps, isMinimal: false };
  // So that the evidence shows the failure, and not the last thing that was tried.
  if (replays) await replay(items);
  const list = [...rules.newGame, ...joinTicks(items)].map((step) =>
    fill(describeStep(step), { seed: played.seed, profile: rules.profile }),
  );
  const lead = replays
    ? `${played.outcome ? `This leads to ${played.outcome}` : "This replays it"}${isMinimal ? ", and no step can be left out" : ""}:`
    : played.outcome === UNFINISHED
      ? "This game did not end:"
      : "The same steps did not replay it, so the game is not deterministic. They were:";
  return new GameFailure(
    { ...failure.problem, message: `${failure.problem.message}\n${lead}`, hint: undefined },
    [],
    list,
  );
}

function isFatal({ failure }: Played): boolean {
  return ["game-crash", "game-hung"].includes(failure?.problem.code ?? "");
}

function joinTicks(steps: Step[]): Step[] {
  const ticksOf = (step?: Step) => (typeof step === "object" && "step" in step && !step.until ? step.step : 0);
  const joined: Step[] = [];
  for (const step of steps) {
    const earlier = ticksOf(step) > 0 ? ticksOf(joined.at(-1)) : 0;
    if (earlier > 0) joined.pop();
    joined.push(earlier > 0 ? { step: earlier + ticksOf(step) } : step);
  }
  return joined;
}
