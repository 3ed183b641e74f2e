import type { Log } from "../protocol/game.js";

// Between the bridge in a page and Playproof's browser launcher.

/** A function that Playproof gives the page, for a `PageMessage` as JSON. Without it the bridge does nothing. */
export const TO_PLAYPROOF = "__playproofTell";

/** What the bridge gives Playproof. */
export const TO_PAGE = "__playproofPage";

/** A key of sessionStorage, for `Note`s as JSON. The browser passes on nothing that a page logs while it is being left. */
export const LAST_WORDS = "__playproofLastWords";

export type Note = Pick<Log, "type" | "message" | "stackTrace">;

export type PageMessage = { frame: number } & (
  | { kind: "loaded" | "exposed"; version: number }
  | { kind: "frame" }
  | ({ kind: "note" } & Note)
  | { kind: "script"; id: number; script: string }
);

export interface PageSide {
  /** Resolves to the result as JSON. */
  request(method: string, params: unknown): Promise<string>;
  onScriptEnded(id: number, error?: string): void;
}
