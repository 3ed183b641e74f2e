import { afterAll, beforeAll, describe } from "vitest";
import { type Game, startGame } from "../game/game.js";
import { describeCommands } from "./commands.js";
import { describeLives } from "./lives.js";
import { describeObserving } from "./observing.js";
import { describeScreen } from "./screen.js";
import { describeWire } from "./wire.js";

const TIMEOUT_MS = 180_000;

export interface ConformanceOptions {
  /** A folder whose playproof.json starts the probe game of docs/protocol.md, or what makes one. */
  project: string | (() => Promise<string>);
  /** Without one, each call that needs a screen must say so. */
  hasScreen: boolean;
}

/** Declares the Vitest tests that every bridge must pass. */
export function conformance({ project, hasScreen }: ConformanceOptions): void {
  describe("conformance", { timeout: TIMEOUT_MS }, () => {
    let root: string;
    let game: Game;
    beforeAll(async () => {
      root = typeof project === "string" ? project : await project();
      game = await startGame({ project: root });
    }, TIMEOUT_MS);
    afterAll(() => game?.close(), TIMEOUT_MS);

    describeCommands(() => game);
    describeObserving(() => game);
    describeScreen(() => game, hasScreen);
    describeLives(() => game);
    describeWire(() => root);
  });
}
