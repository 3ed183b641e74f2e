import type { Game } from "../game/game.js";

/** One turn of one game, as a bot sees it. */
export interface Turn {
  /** For reading. A change that is made through it would be missing from a replay. */
  game: Game;
  /** From 0. */
  number: number;
  /** The same sequence for the same seed, from 0 up to 1. */
  random(): number;
  /** Gives a command. Resolves to false if the game refuses it. */
  play(command: string): Promise<boolean>;
}

/** Makes the player of one game. */
export type Bot = () => (turn: Turn) => unknown;

/** Tries one of the commands each turn. */
export function randomBot(choices: string[]): Bot {
  return () =>
    ({ random, play }) =>
      play(choices[Math.floor(random() * choices.length)] as string);
}

/** Tries the next command each turn, until the game accepts it. */
export function scriptedBot(script: string[]): Bot {
  return () => {
    const left = [...script];
    return async ({ play }) => left[0] !== undefined && (await play(left[0])) && left.shift();
  };
}

/** SplitMix32, since Math.random takes no seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const spread = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((spread ^ (spread >>> 15)) >>> 0) / 2 ** 32;
  };
}
