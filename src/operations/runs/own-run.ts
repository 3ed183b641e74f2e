import { setTimeout as delay } from "node:timers/promises";
import { RunProgress } from "../../report/run-progress.js";
import { toFailure } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { clip } from "../../shared/wording.js";
import type { OperationContext } from "../operation.js";
import { type Ending, type KeptRun, newRunId, type RunStore } from "./run-store.js";

export type Call = Pick<KeptRun, "tool" | "arguments" | "key">;

const heartbeatMs = 500;
const longestProgress = 300;
/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const writeAttempts = 5;

/** A run of this process. While it lasts it renews its lease on disk and looks for a request to cancel. */
export class OwnRun {
  /** It never rejects: a failure is an ending too. */
  readonly ended: Promise<void>;
  /** Whether its ending is on disk. */
  isSaved = false;
  private readonly controller = new AbortController();
  private readonly signal: AbortSignal;
  private readonly progress = new RunProgress();
  private readonly start: Omit<KeptRun, "heartbeatAt" | "progress">;
  private ending?: Ending;

  /** @param store Absent where there is no project, which the operation will say. */
  constructor(
    call: Call,
    readonly store: RunStore | undefined,
    work: (context: OperationContext) => Promise<unknown>,
    context: OperationContext,
  ) {
    const now = new Date();
    this.start = { id: newRunId(now), ...call, pid: process.pid, startedAt: now.toISOString() };
    this.signal = AbortSignal.any([this.controller.signal, context.signal ?? []].flat());
    this.ended = this.perform(work, context);
  }

  get id(): string {
    return this.start.id;
  }

  get state(): KeptRun {
    const progress = clip(this.progress.text, longestProgress);
    return { ...this.start, heartbeatAt: new Date().toISOString(), progress, ending: this.ending };
  }

  get isCancelled(): boolean {
    return this.signal.aborted;
  }

  cancel(): void {
    this.controller.abort(cancellation());
  }

  private async perform(work: (context: OperationContext) => Promise<unknown>, context: OperationContext) {
    const { store, id, signal } = this;
    const beat = () => {
      store?.write(this.state);
      if (store?.isAskedToCancel(id)) this.cancel();
    };
    beat();
    const heartbeat = setInterval(beat, heartbeatMs);
    try {
      const output = await work({
        ...context,
        runId: id,
        signal,
        onEvent: (event) => {
          this.progress.note(event);
          context.onEvent?.(event);
        },
      });
      this.ending = { output } as Ending;
    } catch (error) {
      const { kind, problems } = toFailure(error);
      this.ending = { kind, problems } as Ending;
    }
    clearInterval(heartbeat);
    for (let attempt = 0; store && !this.isSaved && attempt < writeAttempts; attempt++) {
      if (attempt > 0) await delay(50);
      this.isSaved = store.write(this.state);
    }
    store?.prune();
  }
}

export function cancellation(): PlayproofError {
  const hint = "Call the tool again for a whole result.";
  return new PlayproofError("broken", { code: "cancelled", message: "The run was cancelled.", hint });
}

export function serverStopped(): PlayproofError {
  return new PlayproofError("broken", {
    code: "interrupted",
    message: "The server stopped before the run ended.",
    hint: "Call the tool again, and keep the server running until it answers.",
  });
}
