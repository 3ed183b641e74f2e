import { resolve } from "node:path";
import { z } from "zod";
import { locate } from "../project/locate.js";
import { auditConclusion, describeMeasures, describeUnlock } from "../report/audit-text.js";
import { type AuditReport, type Finding, ruleNames } from "../shared/audit.js";
import { groupBy } from "../shared/group-by.js";
import { PlayproofError } from "../shared/problem.js";
import { exitCodes, isError } from "../shared/report.js";
import { clip, describeProblem } from "../shared/wording.js";
import { runAudit } from "./audit.js";
import { defineOperation, largestReply, type SizeOf } from "./operation.js";
import { printedSize } from "./runs/run-reply.js";
import { saveReport } from "./saved-reports.js";

const shown = { findings: 40, unlock: 8, lines: 6, text: 500 };

const output = z.object({
  result: z.looseObject({
    Outcome: z.string(),
    Findings: z.array(z.looseObject({})),
    Omitted: z.int().describe("Findings that only the Report file has."),
    Unlock: z.array(z.string()).describe("The places that keep the most tests from running headless."),
  }),
});
type Reply = z.infer<typeof output>;

export const auditTool = defineOperation({
  name: "audit",
  title: "Audit testability",
  description:
    "Find what makes the project hard to test or breaks its release build, and the changes that would let the most tests run headless.",
  input: z.object({
    static: z.boolean().default(false).describe("Run no test. Quick, but gives no unlock list."),
    rule: z.enum(ruleNames).optional().describe("List only this rule's findings."),
    build: z.string().optional().describe("A built player's folder, from the project's root, to check too."),
  }),
  output,
  async handler({ rule, ...input }, { project = ".", signal, deadlineMs, onEvent }) {
    // A caller does not know the server's current folder.
    const build = input.build && resolve(locate(project).root, input.build);
    const report = await runAudit({ ...input, build, project, signal, deadline: deadlineMs }, { onEvent });
    const [fault, ...others] = report.problems.filter(isError);
    if (fault && !report.rules) {
      const kind =
        report.outcome === "compile-error" ? "compile-error" : report.exitCode === exitCodes.usage ? "usage" : "broken";
      const located = [fault, ...others].map((each) => ({ code: each.code, message: describeProblem(each) }));
      throw new PlayproofError(kind, located[0] ?? fault, ...located.slice(1, shown.lines));
    }
    const { path, problem } = await saveReport(report);
    if (problem) report.problems.unshift(problem);
    return fitReply(toReply(report, rule, path), printedSize);
  },
  fit: fitReply,
});

function toReply(report: AuditReport, rule: string | undefined, path: string | undefined): Reply {
  const fresh = report.findings.filter(({ inBaseline }) => !inBaseline);
  const wanted = fresh.filter((finding) => (rule ?? finding.rule) === finding.rule);
  const first = (texts: string[], limit = shown.lines) => texts.slice(0, limit).map((text) => clip(text, shown.text));
  const problems = report.problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  return {
    result: {
      Outcome: report.outcome,
      Summary: auditConclusion(report),
      Problems: first(problems.map(describeProblem)),
      Measures: report.measures && describeMeasures(report.measures).map(([label, text]) => `${label}: ${text}`),
      Unlock: first(report.measures?.unlock?.map(describeUnlock) ?? [], shown.unlock),
      Remarks: first(report.remarks),
      ByRule: Object.fromEntries([...groupBy(fresh, (each) => each.rule)].map(([name, all]) => [name, all.length])),
      Findings: inTurns(wanted).slice(0, shown.findings).map(shortened),
      Omitted: Math.max(0, wanted.length - shown.findings),
      Report: path,
    },
  };
}

/** Errors first, and then each rule in turn, so that one rule's flood hides no other. */
function inTurns(findings: Finding[]): Finding[] {
  const groups = groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`);
  const placed = [...groups.values()].flatMap((group) => group.map((finding, turn) => ({ finding, turn })));
  const isMild = ({ finding }: (typeof placed)[number]): number => Number(finding.severity !== "error");
  return placed.sort((a, b) => isMild(a) - isMild(b) || a.turn - b.turn).map(({ finding }) => finding);
}

function shortened({ rule, severity, file, line, message, hint }: Finding) {
  return { rule, severity, file, line, message: clip(message, shown.text), hint: clip(hint, shown.text) };
}

function fitReply({ result }: Reply, sizeOf: SizeOf): Reply {
  const reply = { ...result, Findings: [...result.Findings] };
  while (sizeOf({ result: reply }) > largestReply && reply.Findings.pop()) reply.Omitted++;
  return { result: reply };
}
