import { clip } from "../shared/wording.js";
import { classOf, leafOf } from "./values.js";
import { MAX_TEXT, type Verdict, verdictOf } from "./verdict.js";

/** An armed predicate. Once it has fired it stays so, however briefly it held. */
export class Watch {
  /** Absent until it fires or proves impossible. */
  ending?: Verdict;
  seen?: unknown;
  private obstacle?: string;

  constructor(
    private readonly holds: (watch: Watch) => boolean,
    readonly onDisarmed?: () => void,
  ) {}

  check(): void {
    if (this.ending) return;
    try {
      this.obstacle = undefined;
      if (this.holds(this)) this.ending = { outcome: "ok" };
    } catch (error) {
      const verdict = verdictOf(error);
      // While a game loads, its keys often throw or have no value.
      if (verdict.outcome === "failed" || verdict.outcome === "unavailable") this.obstacle = verdict.reason;
      else this.ending = verdict;
    }
  }

  conclude(): Verdict {
    const leaf = leafOf(this.seen);
    const seen =
      leaf === undefined ? `a ${classOf(this.seen)}` : typeof leaf === "string" ? clip(leaf, MAX_TEXT) : leaf;
    return { ...(this.ending ?? { outcome: "timeout", reason: this.obstacle }), seen, ofPredicate: true };
  }
}

/** The armed predicates, and the calls that wait. */
export class Watches {
  private readonly armed = new Set<Watch>();
  private waiting: (() => void)[] = [];
  private isChecking = false;

  /** Keeps it armed while `work` lasts. */
  async during<Result>(watch: Watch | undefined, work: () => Promise<Result>): Promise<Result> {
    if (watch) this.armed.add(watch);
    try {
      return await work();
    } finally {
      if (watch) this.armed.delete(watch);
      watch?.onDisarmed?.();
    }
  }

  /** After any of the game's code has run, since a predicate may hold only until the next does. */
  check(): void {
    // A predicate is the game's code too, and may lead back here.
    if (this.isChecking) return;
    this.isChecking = true;
    for (const watch of this.armed) watch.check();
    this.isChecking = false;
    for (const wake of this.waiting.splice(0)) wake();
  }

  /** Resolves at the first check at which that is so. There is one in each frame. */
  async until(isOver: () => unknown, deadline = Number.POSITIVE_INFINITY): Promise<void> {
    this.check();
    while (!isOver() && performance.now() < deadline) await new Promise<void>((wake) => this.waiting.push(wake));
  }
}
