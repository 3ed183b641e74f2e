import type { Log } from "../protocol/game.js";
import { stackOf, textOf } from "./verdict.js";

export type Listener = (type: Log["type"], message: string, stackTrace?: string) => void;

const TYPES = { debug: "Log", log: "Log", info: "Log", warn: "Warning", error: "Error", assert: "Assert" } as const;

/** The type of what a method of `console` logs. */
export function logTypeOf(method: string): Log["type"] {
  return Object.hasOwn(TYPES, method) ? TYPES[method as keyof typeof TYPES] : "Log";
}

/** The game's own logs, as they are written. */
export class Logs {
  private readonly listeners = new Set<Listener>();

  constructor() {
    for (const method of Object.keys(TYPES) as (keyof typeof TYPES)[]) {
      const write: (...values: unknown[]) => void = console[method].bind(console) as never;
      console[method] = (...values: unknown[]) => {
        if (method !== "assert") this.tell(TYPES[method], values);
        else if (!values[0]) this.tell("Assert", values.length > 1 ? values.slice(1) : ["console.assert"]);
        write(...values);
      };
    }
  }

  /** @returns What ends it. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  tell(type: Log["type"], values: unknown[]): void {
    const [message, error] = [values.map(textOf).join(" "), values.find((value) => value instanceof Error)];
    for (const listener of this.listeners) listener(type, message, stackOf(error) || undefined);
  }
}
