import type { Pref } from "../../protocol/game.js";
import type { Problem } from "../../shared/problem.js";
import type { GameConfig } from "../config.js";

/** Where a game runs. It lasts for a whole session, over restarts. */
export interface Host {
  /** What a pass there does not show. */
  readonly caveat?: string;
  /** The game must save in or beneath one of these, or the developer's own saves would be at risk. A page has none. */
  readonly safeFolders: string[];
  /** Starts the game with its bridge on that folder. */
  launch(folder: string): Promise<Launched>;
  /** Sets these keys while no game runs, and gives all that are stored. Most stores only a running game can reach. */
  storedPrefs?(changes: Pref[]): Promise<Pref[]>;
  /** Puts back what was set aside for the session. It never throws. */
  close(): Promise<void>;
}

/** One life of a game. */
export interface Launched {
  /** How it ended, as a sentence, or undefined if it still runs after that long. */
  ending(waitMs: number): Promise<string | undefined>;
  /** Why its bridge has not started, if more is known than that. */
  startHint?: string;
  /** Whether something of it may still run after its end. */
  hasSurvivors(): Promise<boolean>;
  /** Ends it and all that it started. */
  kill(): Promise<void>;
}

export interface HostOptions {
  root: string;
  config: GameConfig;
  sandbox: string;
  allowUnprotectedSaves: boolean;
  editorTimeout?: number;
  signal: AbortSignal;
  onProgress(text: string): void;
  onProblem(problem: Problem): void;
  onEnded?(): void;
}
