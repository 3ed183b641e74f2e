import type { Catalogue } from "./catalogue.js";
import type { Operations } from "./operations.js";
import { Obstacle, type Verdict, verdictOf } from "./verdict.js";
import type { Watch, Watches } from "./watches.js";

/** Then a frame passes, so that a long step is not taken for a hang. */
const BUDGET_MS = 100;

interface Step {
  ticks: number;
  isOver(): boolean;
}

/** Counts frames, pauses the game, and advances it by its own ticks or else by its updates. */
export class Clock {
  frame = 0;
  isPaused = false;
  private step?: Step;
  private isAsked = false;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly operations: Operations,
    private readonly watches: Watches,
  ) {}

  shouldUpdate(): boolean {
    this.isAsked = true;
    // A game may update several times in one frame.
    this.watches.check();
    const { step } = this;
    if (!step || this.catalogue.tick || step.isOver()) return !this.isPaused;
    step.ticks++;
    return true;
  }

  resume(): Verdict {
    if (this.step) throw new Obstacle("unavailable", "A step is in progress.");
    this.isPaused = false;
    return { outcome: "ok" };
  }

  /** It leaves the game paused. */
  async advance(wanted: number, watch: Watch | undefined, deadline: number): Promise<Verdict> {
    if (this.step) throw new Obstacle("unavailable", "Another step is in progress.");
    const step: Step = { ticks: 0, isOver: () => step.ticks === wanted || watch?.ending !== undefined };
    [this.isPaused, this.step] = [true, step];
    try {
      const failure = await (this.catalogue.tick ? this.runTicks(step, deadline) : this.allowUpdates(step, deadline));
      return { ...(failure ?? watch?.conclude() ?? { outcome: step.isOver() ? "ok" : "timeout" }), ticks: step.ticks };
    } finally {
      this.step = undefined;
    }
  }

  nextFrames(count: number): Promise<void> {
    const last = this.frame + count;
    return this.watches.until(() => this.frame >= last);
  }

  private async runTicks(step: Step, deadline: number): Promise<Verdict | undefined> {
    this.watches.check();
    for (;;) {
      for (const end = performance.now() + BUDGET_MS; !step.isOver() && performance.now() < end; step.ticks++) {
        const verdict = this.runTick();
        if (verdict.outcome !== "ok") return verdict;
      }
      if (step.isOver() || performance.now() >= deadline) return undefined;
      await this.nextFrames(1);
    }
  }

  private runTick(): Verdict {
    try {
      return this.operations.runTick(this.catalogue.tick as () => unknown);
    } catch (error) {
      return verdictOf(error);
    } finally {
      this.watches.check();
    }
  }

  private async allowUpdates(step: Step, deadline: number): Promise<Verdict | undefined> {
    await this.watches.until(step.isOver, deadline);
    // The last update came after the last check.
    this.watches.check();
    if (this.isAsked || step.isOver()) return undefined;
    return {
      outcome: "invalid",
      reason: "Nothing can be stepped. Expose a tick, or ask shouldUpdate() before each update.",
    };
  }
}
