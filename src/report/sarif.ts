import { createHash } from "node:crypto";
import { join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { AuditReport, Finding } from "../shared/audit.js";
import { isWithin } from "../shared/is-within.js";
import { exitCodes, isError } from "../shared/report.js";
import { renderJson } from "./json.js";

/** SARIF 2.1.0. Paths start from `workspace`, the checkout's root, if the project lies in it. */
export function renderSarif(report: AuditReport, workspace: string): string {
  const root = report.project?.root ?? workspace;
  const base = isWithin(workspace, root) ? workspace : root;
  const locationsOf = ({ file, line }: { file?: string; line?: number }) => {
    if (!file) return undefined;
    const path = resolve(root, file);
    const artifactLocation = isWithin(base, path)
      ? { uri: relative(base, path).split(sep).map(encodeURIComponent).join("/"), uriBaseId: "SRCROOT" }
      : { uri: pathToFileURL(path).href };
    return [{ physicalLocation: { artifactLocation, region: line ? { startLine: line } : undefined } }];
  };
  const rules = report.rules ?? [];
  const fingerprintOf = fingerprinter();
  const results = report.findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ name }) => name === finding.rule),
    level: finding.severity,
    message: plainText(`${finding.message} ${finding.hint}`),
    locations: locationsOf(finding),
    partialFingerprints: { "playproof/v1": fingerprintOf(finding) },
    baselineState: report.baseline && (finding.inBaseline ? "unchanged" : "new"),
  }));
  const invocation = {
    executionSuccessful: report.exitCode === exitCodes.passed || report.exitCode === exitCodes.failed,
    exitCode: report.exitCode,
    toolExecutionNotifications: report.problems.map((problem) => ({
      level: isError(problem) ? "error" : "warning",
      message: plainText([problem.message, problem.hint].filter(Boolean).join(" ")),
      locations: locationsOf(problem),
    })),
  };
  const driver = {
    name: "Playproof",
    version: report.playproofVersion,
    rules: rules.map(({ name, finds }) => ({ id: name, shortDescription: { text: `${finds}.` } })),
  };
  const run = {
    tool: { driver },
    invocations: [invocation],
    originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(join(base, sep)).href } },
    // An empty list would say that the project is clean, and close every alert.
    results: report.rules && results,
  };
  return renderJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

/** In a message, SARIF takes `[text](target)` for a link. */
function plainText(text: string): { text: string } {
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

/** A finding keeps its fingerprint when its line moves. */
function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ rule, file, subject }) => {
    const hash = createHash("sha256").update(`${rule}\n${file}\n${subject}`).digest("hex").slice(0, 32);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  };
}
