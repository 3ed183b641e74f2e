import { configFile } from "../project/config.js";
import { type AuditReport, type Finding, ruleNames } from "../shared/audit.js";
import { groupBy } from "../shared/group-by.js";
import { nearest } from "../shared/nearest.js";
import type { Problem } from "../shared/problem.js";
import type { Script } from "./code/model.js";
import { liesIn } from "./code/names.js";
import type { Suppression } from "./config.js";

export const commentMarker = "playproof-ignore";

const COMMENT = new RegExp(`^/[/*]+\\s*${commentMarker}\\b([^:]*):?(.*?)(\\*/)?$`, "is");
const EXAMPLE = `Write it as: // ${commentMarker} mutable-static: the reason`;

interface Excuse {
  reason: string;
  covers(finding: Finding): boolean;
  /** Where it is written. */
  file: string;
  line?: number;
  label: string;
}

/** Sets apart the findings that the config or a comment excuses, and warns of excuses that do nothing. */
export function suppress(
  all: Finding[],
  configured: Suppression[],
  scripts: Script[],
): Pick<AuditReport, "findings" | "suppressed"> & { problems: Problem[] } {
  const problems: Problem[] = [];
  const inComments = scripts.flatMap((script) => excusesIn(script, problems));
  const inConfig = configured.map(excuseOf);
  const byFile = groupBy(inComments, ({ file }) => file);
  const idle = new Set([...inComments, ...inConfig]);
  const findings: Finding[] = [];
  const suppressed: AuditReport["suppressed"] = [];
  for (const finding of all) {
    const excuses = [...(byFile.get(finding.file) ?? []), ...inConfig].filter((each) => each.covers(finding));
    for (const excuse of excuses) idle.delete(excuse);
    if (excuses[0]) suppressed.push({ ...finding, reason: excuses[0].reason });
    else findings.push(finding);
  }
  for (const { file, line, label } of idle) {
    const message = `The suppression of ${label} matches no finding.`;
    problems.push({
      code: "suppression-unused",
      severity: "warning",
      file,
      line,
      message,
      hint: "Remove it, or correct it.",
    });
  }
  return { findings, suppressed, problems };
}

function excuseOf({ rule, path, subject, reason }: Suppression): Excuse {
  return {
    reason,
    file: configFile,
    label: [rule ?? "all rules", subject && `for ${subject}`, path && `in ${path}`].filter(Boolean).join(" "),
    covers: (finding) =>
      (rule ?? finding.rule) === finding.rule &&
      (subject ?? finding.subject) === finding.subject &&
      liesIn(finding.file, path ?? "."),
  };
}

function excusesIn({ path: file, comments }: Script, problems: Problem[]): Excuse[] {
  return comments.flatMap(({ text, line, from, to }) => {
    const [isOurs, names = "", reason = ""] = COMMENT.exec(text) ?? [];
    if (!isOurs) return [];
    const rules = names
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    const fault = faultOf(rules, reason, text.includes(":"));
    if (fault) {
      const message = `This comment suppresses nothing: ${fault}`;
      problems.push({ code: "suppression-invalid", severity: "warning", file, line, message, hint: EXAMPLE });
      return [];
    }
    const covers = (finding: Finding) => rules.includes(finding.rule) && from <= finding.line && finding.line <= to;
    return [{ reason: reason.trim(), file, line, label: rules.join(", "), covers }];
  });
}

function faultOf(rules: string[], reason: string, hasColon: boolean): string | undefined {
  if (rules.length === 0) return "it names no rule.";
  if (!hasColon || reason.trim() === "") return "it gives no reason after a colon.";
  const unknown = rules.find((rule) => !ruleNames.some((name) => name === rule));
  const meant = unknown && nearest(unknown, ruleNames);
  return unknown && `there is no rule "${unknown}".${meant ? ` Did you mean "${meant}"?` : ""}`;
}
