import type { Bridge } from "./bridge.js";
import type { ArgumentsOf, Exposure, Member, Parameter } from "./exposure.js";

const DRIVEN = Symbol.for("playproof.bridge");
const shared = globalThis as { [DRIVEN]?: Bridge };

/** A game may hold two copies of this module. They share one bridge, which exists only if Playproof started the game. */
export function driveWith(start: () => Bridge | undefined): void {
  shared[DRIVEN] ??= start();
}

/**
 * Lets Playproof drive the game. It may be called again, and a later name wins.
 * @returns Its argument, whose type makes a scenario's names checked: `scenarios<typeof exposed>()`.
 */
export function expose<const Exposed extends Exposure>(exposure: Exposed): Exposed {
  shared[DRIVEN]?.expose(exposure);
  return exposure;
}

export function command<Result>(description: string, run: () => Result): Member<[], Result>;
export function command<const Parameters extends readonly Parameter[], Result>(
  description: string,
  parameters: Parameters,
  run: (...values: ArgumentsOf<Parameters>) => Result,
): Member<Parameters, Result>;
export function command(description: string, second: readonly Parameter[] | Member["run"], third?: Member["run"]) {
  return third ? { description, parameters: second, run: third } : { description, parameters: [], run: second };
}

export const state: <Value>(description: string, read: () => Value) => Member<[], Value> = command;

export const predicate: {
  (description: string, holds: () => boolean): Member<[], boolean>;
  <const Parameters extends readonly [Parameter]>(
    description: string,
    parameters: Parameters,
    holds: (...values: ArgumentsOf<Parameters>) => boolean,
  ): Member<Parameters, boolean>;
} = command;

/** Fails the command that is running. After an `await`, it fails every one that is. */
export function refuse(reason: string): false {
  shared[DRIVEN]?.operations.refuse(reason);
  return false;
}

/** Call it once a save is stored. */
export function saveFinished(): void {
  shared[DRIVEN]?.onSaved();
}

/** Work that no command started, for `async_done:<id>` and the default `game_ready`. */
export function track<Work extends PromiseLike<unknown>>(id: string, work: Work): Work {
  shared[DRIVEN]?.operations.track(id, work);
  return work;
}

/** Only for a scene that is loaded anew while it is loaded, which the engine's list of scenes does not show. */
export function sceneLoaded(name: string): void {
  shared[DRIVEN]?.predicates.onSceneLoaded(name);
}

/** Ask before each update of the simulation. It is false while Playproof has paused the game. */
export function shouldUpdate(): boolean {
  return shared[DRIVEN]?.clock.shouldUpdate() ?? true;
}

/** In Node: the folder in which to save while Playproof drives the game. */
export function sandbox(): string | undefined {
  return shared[DRIVEN]?.platform.sandbox;
}
