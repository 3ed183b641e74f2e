import { PlayproofError } from "../shared/problem.js";

/** How long aborted work may take to end its processes and restore saves before the report is written without it. */
const cleanupBudgetMs = 90_000;

/** Runs `work` until the deadline or the caller's signal. If cut off, it throws a `broken` error that says by which. */
export async function withCutoff<Result>(
  limits: { deadlineMs?: number; signal?: AbortSignal },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { deadlineMs, signal: outer } = limits;
  const controller = new AbortController();
  const { signal } = controller;
  const timers: NodeJS.Timeout[] = [];
  const abandoned = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => timers.push(setTimeout(reject, cleanupBudgetMs)));
  });
  const interrupt = () => controller.abort(outer?.reason instanceof PlayproofError ? outer.reason : interruption());
  outer?.addEventListener("abort", interrupt);
  if (outer?.aborted) interrupt();
  if (deadlineMs) timers.push(setTimeout(() => controller.abort(deadlinePassed(deadlineMs)), deadlineMs));
  try {
    return await Promise.race([work(signal), abandoned]);
  } catch (error) {
    // Whatever else went wrong after an abort is its consequence.
    throw signal.aborted ? signal.reason : error;
  } finally {
    outer?.removeEventListener("abort", interrupt);
    timers.forEach(clearTimeout);
  }
}

function interruption(): PlayproofError {
  return new PlayproofError("broken", { code: "interrupted", message: "The run was interrupted." });
}

function deadlinePassed(deadlineMs: number): PlayproofError {
  return new PlayproofError("broken", {
    code: "deadline",
    message: `The run did not end within its deadline of ${deadlineMs} ms.`,
    hint: "Allow more time, or select fewer tests.",
  });
}
