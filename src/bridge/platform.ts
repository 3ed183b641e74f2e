import type { Log } from "../protocol/game.js";
import type { Screen } from "./screen.js";

/** What differs between a page and Node. */
export interface Platform {
  sandbox?: string;
  screen?: Screen;
  /** Keeps a line of the bridge's own, which no predicate may take for the game's. */
  note(type: Log["type"], message: string, stackTrace?: string): void;
  /** Runs a script as the developer's console would, which alone may read `#private` fields. It may throw. */
  runInConsole(script: string): Promise<unknown>;
  /** The game has exposed something. */
  onExposed(): void;
}
