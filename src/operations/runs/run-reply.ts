import { z } from "zod";
import { PlayproofError } from "../../shared/problem.js";
import { clip } from "../../shared/wording.js";
import type { Operation, SizeOf } from "../operation.js";
import type { KeptRun } from "./run-store.js";

/** It has no counts and no list of failures, since zero of either would read as a pass. */
export const processingOutput = z.object({
  result: z.object({ Status: z.literal("Processing"), RunId: z.string(), Progress: z.string(), Hint: z.string() }),
});

interface ReplyOptions {
  tool?: Operation;
  sizeOf?: SizeOf;
  /** For a caller who did not start the run, and must be able to tell that it is an old one or another's. */
  namesCall?: boolean;
}

/** A run's result, or `Processing` while it lasts. The failure of a run is thrown. */
export function replyOf(run: KeptRun, { tool, sizeOf = printedSize, namesCall }: ReplyOptions): unknown {
  const { id, ending } = run;
  const Run = namesCall ? describeRun(run) : undefined;
  if (!ending) {
    const Hint = `No verdict yet. Call tests-result with {"runId":"${id}"} to wait for it, or add "cancel":true.`;
    return { result: { Status: "Processing", RunId: id, Run, Progress: run.progress, Hint } };
  }
  if ("problems" in ending) {
    const origin = Run ? [{ code: "run", message: `Run ${id}: ${Run}` }] : [];
    throw new PlayproofError(ending.kind, ...ending.problems, ...origin);
  }
  const output = { ...ending.output, result: { ...ending.output.result, RunId: id, Run } };
  return tool?.fit?.(output, sizeOf) ?? output;
}

export function describeRun(run: KeptRun): string {
  const seconds = Math.max(0, Math.round((Date.now() - Date.parse(run.startedAt)) / 1000));
  const age = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${run.tool} ${clip(JSON.stringify(run.arguments), 300)}, started ${age} ago. It does not cover later edits.`;
}

/** As `run-tool` prints it: indented, inside its envelope. */
export function printedSize(structured: unknown): number {
  return Buffer.byteLength(JSON.stringify({ structured }, null, 2));
}
