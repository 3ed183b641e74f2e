import { z } from "zod";
import { hostKinds } from "../game/config.js";
import { withCutoff } from "../run/cutoff.js";
import type { SmokeOptions } from "../scenario/smoke.js";
import type { PlayproofError } from "../shared/problem.js";
import { checkNames, type SmokeReport } from "../shared/smoke.js";
import { clip, describeDifference, describeProblem } from "../shared/wording.js";
import { defineOperation, type OperationContext } from "./operation.js";

/** `playproof smoke` as a function. It resolves to the report for every outcome, and prints nothing. */
export async function runSmoke(
  check: string,
  options: SmokeOptions & Pick<OperationContext, "deadlineMs" | "onEvent"> = {},
): Promise<SmokeReport> {
  const checks = await import("../scenario/smoke.js");
  const { onEvent, onProgress = (text) => onEvent?.({ type: "progress", text }) } = options;
  return withCutoff(options, (signal) => checks.runSmoke(check, { ...options, signal, onProgress }));
}

/** The report of a check that could not start. */
export async function refuseSmoke(check: string, failure: PlayproofError): Promise<SmokeReport> {
  return (await import("../scenario/smoke.js")).refuseSmoke(check, failure);
}

/** So that a reply stays within what MCP clients show. */
const shown = { lines: 12, fields: 30, replay: 60, text: 240, problem: 1200 };

export const smoke = defineOperation({
  name: "smoke",
  title: "Smoke check",
  description:
    "Run a packaged check on a fresh session of the game, as set up in playproof.json. Only Outcome passed is a pass.",
  input: z.object({
    check: z.enum(checkNames),
    on: z.enum(hostKinds).optional().describe("Default: headless, or as configured."),
    allowUnprotectedSaves: z.boolean().default(false).describe("As in tests-run."),
  }),
  output: z.object({
    result: z.looseObject({
      Outcome: z.string(),
      Proved: z.array(z.string()),
      Problems: z.array(z.string()),
      Differences: z.array(z.string()),
      Evidence: z.string().optional().describe("A folder with the whole failure, timeline, logs and saves."),
    }),
  }),
  async handler({ check, ...input }, { project, signal, deadlineMs, editorTimeout, onEvent }) {
    const report = await runSmoke(check, { ...input, project, signal, deadlineMs, editorTimeout, onEvent });
    const first = (lines: string[], limit: number, length = shown.text) => [
      ...lines.slice(0, limit).map((line) => clip(line, length)),
      ...(lines.length > limit ? [`… and ${lines.length - limit} more`] : []),
    ];
    return {
      result: {
        Check: check,
        Outcome: report.outcome,
        RanOn: report.ranOn,
        Proved: first(report.proved, shown.lines),
        Problems: first(report.problems.map(describeProblem), 4, shown.problem),
        Differences: first(report.differences.map(describeDifference), shown.lines),
        Replay: report.replay && first(report.replay, shown.replay, 60),
        NotExercised: first(report.notExercised, shown.fields, 80),
        Notes: first(report.notes, 6, 400),
        Evidence: report.evidence,
      },
    };
  },
});
