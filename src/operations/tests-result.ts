import { z } from "zod";
import { usageError } from "../shared/failure.js";
import { clip, someOf } from "../shared/wording.js";
import { defineOperation, type Operation, usualWaitMs } from "./operation.js";
import { replyOf } from "./runs/run-reply.js";
import { isRunning } from "./runs/run-store.js";
import { cancelRun, findRun, follow, runIds, storeOf } from "./runs/runs.js";

/** @param findTool The operation of that name, which knows how to cut its own reply to size. */
export function testsResult(findTool: (name: string) => Operation | undefined): Operation {
  return defineOperation({
    name: "tests-result",
    title: "Tests / Result",
    description:
      "Wait for a run that answered Processing or was cut off, and get its result; or cancel it. Runs nothing.",
    input: z.object({
      runId: z.string().optional().describe("Default: the latest run."),
      cancel: z.boolean().default(false),
      wait: z.boolean().default(true).describe("False answers at once."),
    }),
    output: z.object({
      result: z.looseObject({ RunId: z.string() }).describe("The reply of the tool that was run, or Processing."),
    }) as z.ZodType,
    immediate: true,
    annotations: { destructiveHint: false },
    async handler({ runId, cancel, wait }, { deadlineMs, waitMs = usualWaitMs, ...context }) {
      const store = storeOf(context);
      const ids = runIds(store);
      const id = runId === undefined ? ids[0] : ids.find((each) => each.toLowerCase() === runId.trim().toLowerCase());
      const run = id && findRun(store, id);
      if (!run) throw noSuchRun(runId, ids);
      if (cancel && isRunning(run)) cancelRun(store, run.id);
      const state = await follow(store, run, { ...context, waitMs: wait ? Math.min(waitMs, deadlineMs ?? waitMs) : 0 });
      return replyOf(state, { tool: findTool(run.tool), sizeOf: context.sizeOf, namesCall: true });
    },
  });
}

function noSuchRun(runId: string | undefined, ids: string[]) {
  const message = runId === undefined ? "This project has no runs." : `This project has no run "${clip(runId, 100)}".`;
  const choice = `Leave runId out for the latest run, or give one of: ${someOf(ids)}. Old runs are not kept.`;
  return usageError(message, ids.length > 0 ? choice : "Start one with tests-run.");
}
