import { createHash } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { warnOfPendingSaves } from "../../editor/saves/protect.js";
import { locateRoot } from "../../project/locate.js";
import { readProject } from "../../project/read.js";
import { withCutoff } from "../../run/cutoff.js";
import { PlayproofError } from "../../shared/problem.js";
import { isAlive } from "../../shared/process/alive.js";
import type { CallContext, Operation } from "../operation.js";
import { isEditedSince } from "./edits.js";
import { type Call, OwnRun } from "./own-run.js";
import { describeRun, replyOf } from "./run-reply.js";
import { isRunning, type KeptRun, RunStore } from "./run-store.js";

/** Each run has a compiler and a worker of its own. */
const mostRunsAtOnce = 8;
const unsavedKept = 20;
const pollMs = 250;
const busy = "Cannot run tests: another test run is already in progress.";

/** The runs of this process that are live, or whose ending could not be written. */
const ownRuns = new Map<string, OwnRun>();

/** Starts an operation as a run, or joins the same call if that is still running, and waits as the context says. */
export async function callAsRun(tool: Operation, input: Record<string, unknown>, context: CallContext) {
  const call = callOf(tool, input, context);
  const store = storeIfAny(context);
  const twin = store && findTwin(store, call);
  if (store && twin) {
    // Its verdict would be about code that is gone.
    if (await isEditedSince(store.root, twin.startedAt)) throw outdated(twin);
    return replyOf(await follow(store, twin, context), { tool, sizeOf: context.sizeOf, namesCall: true });
  }
  const run = start(call, store, (inner) => tool.handler(input, inner), context);
  // The signal and the deadline end the run, whose own ending is then the answer.
  const state = await wait(() => run.state, context, run.ended);
  if (state.ending) await run.ended;
  return replyOf(state, { tool, sizeOf: context.sizeOf });
}

export function storeOf({ project = "." }: CallContext): RunStore {
  return new RunStore(locateRoot(project));
}

/** Newest first. */
export function runIds(store: RunStore): string[] {
  return [...new Set([...store.ids(), ...ownIn(store).map(({ id }) => id)])].sort().reverse();
}

export function findRun(store: RunStore, id: string): KeptRun | undefined {
  return ownRuns.get(id)?.state ?? store.read(id);
}

/** Waits for a run that the caller did not start, and throws if it is lost. The caller's signal and its deadline end only the wait. */
export function follow(store: RunStore, run: KeptRun, context: CallContext): Promise<KeptRun> {
  let known = run;
  const look = () => {
    // A file that was deleted comes back with the next heartbeat, or else the lease runs out.
    known = findRun(store, run.id) ?? known;
    return known;
  };
  return withCutoff(context, async (signal) => {
    const departed = AbortSignal.any([signal, context.departed ?? []].flat());
    const state = await wait(look, { ...context, departed });
    if (state.ending) return state;
    signal.throwIfAborted();
    if (isRunning(state)) return state;
    throw await lost(state, store);
  });
}

export function cancelRun(store: RunStore, id: string): void {
  const own = ownRuns.get(id);
  if (own) own.cancel();
  else store.askToCancel(id);
}

/** Resolves when this process's runs have cleaned up and their endings are written. */
export async function ownRunsEnded(): Promise<void> {
  await Promise.all([...ownRuns.values()].map(({ ended }) => ended));
}

function callOf(tool: Operation, input: Record<string, unknown>, context: CallContext): Call {
  const defaults = tool.input.safeParse({}).data ?? {};
  const given = Object.entries(input).filter(([name, value]) => !isDeepStrictEqual(value, defaults[name]));
  const whole = JSON.stringify([tool.name, given, context.unity, context.editorTimeout, context.startsEditor ?? true]);
  return {
    tool: tool.name,
    arguments: Object.fromEntries(given),
    key: createHash("sha256").update(whole).digest("hex"),
  };
}

function storeIfAny(context: CallContext): RunStore | undefined {
  try {
    return storeOf(context);
  } catch {
    return undefined;
  }
}

function ownIn(store: RunStore): OwnRun[] {
  return [...ownRuns.values()].filter((run) => run.store?.root === store.root);
}

function findTwin(store: RunStore, { key }: Call): KeptRun | undefined {
  const own = ownIn(store).flatMap((run) => (run.isCancelled ? [] : run.state));
  const others = store.all().filter((run) => !ownRuns.has(run.id) && isAlive(run.pid));
  return [...own, ...others].find((run) => run.key === key && isRunning(run) && !store.isAskedToCancel(run.id));
}

function start(...[call, store, work, context]: ConstructorParameters<typeof OwnRun>): OwnRun {
  const all = [...ownRuns.values()];
  const live = all.filter(({ state }) => !state.ending).map(({ id }) => id);
  if (live.length >= mostRunsAtOnce) {
    throw new PlayproofError("broken", {
      code: "run-in-progress",
      message: `${busy} This server has ${live.length} runs, which is its limit: ${live.join(", ")}.`,
      hint: "Wait for one with tests-result, or cancel it there, and call again.",
    });
  }
  for (const { id } of all.filter(({ state }) => state.ending).slice(0, -unsavedKept)) ownRuns.delete(id);
  const run = new OwnRun(call, store, work, context);
  ownRuns.set(run.id, run);
  run.ended.then(() => run.isSaved && ownRuns.delete(run.id));
  return run;
}

/** Resolves to the run as it is when it stops running, the wait is over or the caller has gone. */
async function wait(look: () => KeptRun, context: CallContext, ended?: Promise<void>): Promise<KeptRun> {
  const { waitMs = Number.POSITIVE_INFINITY, departed, onProgress } = context;
  const until = performance.now() + waitMs;
  for (;;) {
    const run = look();
    const left = until - performance.now();
    if (!isRunning(run) || left <= 0 || departed?.aborted) return run;
    onProgress?.(`Run ${run.id}: ${run.progress || "Starting"}`);
    await Promise.race([delay(Math.min(pollMs, left)), ...(ended ? [ended] : [])]);
  }
}

async function lost({ id, tool, progress }: KeptRun, { root }: RunStore): Promise<PlayproofError> {
  const reached = progress && ` It had reached: ${progress}.`;
  const message = `Run ${id} has no result: its process was killed or has stopped responding.${reached}`;
  const aboutSaves = await readProject(root).then(warnOfPendingSaves, () => []);
  return new PlayproofError("broken", { code: "run-lost", message, hint: `Call ${tool} again.` }, ...aboutSaves);
}

function outdated(twin: KeptRun): PlayproofError {
  return new PlayproofError("broken", {
    code: "run-in-progress",
    message: `${busy} The project has changed since run ${twin.id} began: ${describeRun(twin)}`,
    hint: `Call tests-result with {"runId":"${twin.id}"} to wait for it, or add "cancel":true. Then call again.`,
  });
}
