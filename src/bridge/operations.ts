import { requireSync } from "./catalogue.js";
import type { Logs } from "./logs.js";
import type { Platform } from "./platform.js";
import { failed, isThenable, Obstacle, type Verdict, verdictOf } from "./verdict.js";

const MAX_ENDED = 64;
const MAX_RUNNING = 256;
const SENTINEL = /^(CMD|OK|ERR):\s*(\[?([^\s\]]*)\]?\s*(.*))/s;

/** A command or tracked promise, from its start to its end. */
export interface Operation {
  id: string;
  name: string;
  isTracked?: boolean;
  /** No call waits for it. */
  isUnattended?: boolean;
  /** The game has logged CMD: for it, and not yet OK: or ERR:. */
  awaitsLog?: boolean;
  refusal?: string;
  returned?: { value: unknown };
  ending?: Verdict;
}

/** The operations that run, and a ring of those that ended. It hears refusals and CMD:, OK: and ERR: logs. */
export class Operations {
  readonly running: Operation[] = [];
  private readonly ended: Operation[] = [];
  private starting?: Operation;

  constructor(
    private readonly platform: Platform,
    logs: Logs,
    private readonly onEnded: () => void,
  ) {
    logs.listen((_, message) => this.hear(message));
  }

  get recent(): Operation[] {
    return [...this.ended, ...this.running];
  }

  find(id: string): Operation | undefined {
    return this.recent.findLast((each) => each.id === id);
  }

  requireRoom(): void {
    if (this.running.length >= MAX_RUNNING)
      throw new Obstacle("unavailable", `${MAX_RUNNING} operations are already running.`);
  }

  start(operation: Operation, run: () => unknown): void {
    this.platform.note("Log", `CMD:${operation.id} ${operation.name}`);
    this.follow(operation, () => this.runAs(operation, run));
  }

  track(id: string, work: PromiseLike<unknown>): void {
    // Following a promise marks its rejection as handled, so that must be logged here.
    const operation = { id, name: id, isTracked: true, isUnattended: true };
    if (this.running.length < MAX_RUNNING) this.follow(operation, () => work);
  }

  /** A tick may refuse as a command does, and is too frequent for the ring and the logs. */
  runTick(tick: () => unknown): Verdict {
    const operation: Operation = { id: "", name: "tick" };
    operation.returned = { value: requireSync(this.runAs(operation, tick), "The tick") };
    return verdictAtEnd(operation);
  }

  /** Nothing says whose an async refusal is. Failing one command too many is the safe mistake. */
  refuse(reason: string): void {
    for (const operation of this.starting ? [this.starting] : this.running.filter(({ isTracked }) => !isTracked)) {
      operation.refusal ??= reason;
      this.endIfOver(operation);
    }
  }

  private runAs(operation: Operation, run: () => unknown): unknown {
    this.starting = operation;
    try {
      return run();
    } finally {
      this.starting = undefined;
    }
  }

  private follow(operation: Operation, start: () => unknown): void {
    const onReturned = (value: unknown) => {
      operation.returned = { value };
      this.endIfOver(operation);
    };
    const onThrown = (error: unknown) => this.end(operation, verdictOf(error));
    this.running.push(operation);
    try {
      const value = start();
      if (isThenable(value)) value.then(onReturned, onThrown);
      else onReturned(value);
    } catch (error) {
      onThrown(error);
    }
  }

  private endIfOver(operation: Operation): void {
    if (!operation.returned) return;
    const verdict = verdictAtEnd(operation);
    if (!operation.awaitsLog || verdict.outcome !== "ok") this.end(operation, verdict);
  }

  private end(operation: Operation, ending: Verdict): void {
    const { id, name, isUnattended } = operation;
    operation.ending = ending;
    this.running.splice(this.running.indexOf(operation), 1);
    if (this.ended.push(operation) > MAX_ENDED) this.ended.shift();
    this.platform.note("Log", ending.outcome === "ok" ? `OK:${id}` : `ERR:${id} ${ending.reason}`);
    // No call is left to fail with it.
    if (isUnattended && ending.stackTrace !== undefined)
      this.platform.note("Exception", `${name}: ${ending.reason}`, ending.stackTrace);
    this.onEnded();
  }

  private hear(message: string): void {
    const [, word, text = "", id = "", rest = ""] = SENTINEL.exec(message) ?? [];
    const named = word && this.running.find((each) => each.id === id);
    if (named) {
      if (word === "OK") named.awaitsLog = false;
      if (word === "ERR") named.refusal ??= rest;
      this.endIfOver(named);
    } else if (this.starting && word === "ERR") this.starting.refusal ??= text;
    else if (this.starting && word === "CMD" && !this.starting.awaitsLog)
      Object.assign(this.starting, { id, awaitsLog: true });
  }
}

function verdictAtEnd({ refusal, returned }: Operation): Verdict {
  if (refusal !== undefined) return failed(refusal);
  return returned?.value === false ? failed("It returned false.") : { outcome: "ok" };
}
