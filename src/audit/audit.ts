import { configFile } from "../project/config.js";
import { surveyProject } from "../project/survey.js";
import { baselineFile, readKnownFindings, writeBaseline } from "../run/baseline-file.js";
import { withCutoff } from "../run/cutoff.js";
import type { RunRequest } from "../run/request.js";
import type { SourceLines } from "../run/source-lines.js";
import { type AuditReport, type Finding, ruleNames, severities } from "../shared/audit.js";
import { toFailure } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import { exitCodes, isError, type Outcome } from "../shared/report.js";
import { plural, someOf } from "../shared/wording.js";
import { applyKnownFindings, toKnownFindings } from "./baseline.js";
import { readAuditConfig } from "./config.js";
import { deriveEvidence, readCodebase } from "./evidence.js";
import { assemblyNodes, measure, measureRun } from "./measures.js";
import { AuditRecord } from "./record.js";
import type { Evidence } from "./rule.js";
import { rules } from "./rules.js";
import { suppress } from "./suppress.js";

export interface AuditRequest extends Pick<RunRequest, "project" | "deadlineMs" | "signal" | "onEvent"> {
  /** The headless run that measures the tests. With none, only the source is read. */
  tests?: RunRequest;
  /** The absolute path of a built player's folder. */
  build?: string;
  updateBaseline: boolean;
}

/** Audits a project. Every way in which that can end is a report, not an exception. */
export async function audit(request: AuditRequest): Promise<AuditReport> {
  const record = new AuditRecord();
  try {
    return record.end(await withCutoff(request, (signal) => execute({ ...request, signal }, record)));
  } catch (error) {
    return record.fail(toFailure(error));
  }
}

async function execute(request: AuditRequest & { signal: AbortSignal }, record: AuditRecord): Promise<Outcome> {
  const { signal, build, updateBaseline } = request;
  const onProgress = (text: string) => request.onEvent?.({ type: "progress", text });
  const { report } = record;
  onProgress("Reading the project");
  const survey = surveyProject(request.project);
  const { root } = survey.project;
  const lines = record.setProject(survey.project);
  const config = readAuditConfig(root);
  const known = await readKnownFindings(root);

  const { codebase, problems } = await readCodebase(survey, { signal, onProgress });
  const [syntaxError, ...others] = problems.filter(isError);
  if (syntaxError) throw new PlayproofError("compile-error", syntaxError, ...others);
  const remark = (text: string): void => void report.remarks.push(text);
  const evidence: Evidence = { survey, config, codebase, build, remark, ...deriveEvidence(codebase, config) };
  const { folders, inferred } = evidence.core;
  report.remarks.push(...remarksOn(evidence));

  onProgress("Applying the rules");
  const judged = suppress(judge(evidence, lines), config.suppress, codebase.scripts);
  const compared = applyKnownFindings(
    judged.findings,
    updateBaseline ? toKnownFindings(judged.findings) : (known ?? {}),
  );
  record.addProblems([...survey.files.warnings, ...problems, ...judged.problems, ...compared.problems]);
  const measures = measure(evidence);
  Object.assign(report, {
    findings: compared.findings,
    suppressed: judged.suppressed,
    assemblies: assemblyNodes(evidence),
    measures,
    rules: rules.map(({ name, finds }) => ({ name, finds })),
    core: { folders, inferred },
    gateway: evidence.gateway,
    baseline: known && { file: baselineFile, updated: false },
  } satisfies Partial<AuditReport>);

  const fails = compared.findings.some(({ severity, inBaseline }) => severity === "error" && !inBaseline);
  if (!request.tests)
    remark("Nothing was compiled or run, so a compile error can go unnoticed, and there is no unlock list.");
  else if (fails && survey.cycles.length > 0) remark("No test was run, because assemblies in a circle do not compile.");
  else Object.assign(measures, await measureTests({ ...request.tests, signal }, evidence, lines, request.onEvent));

  signal.throwIfAborted();
  if (updateBaseline) {
    await writeBaseline(root, { version: 1, findings: toKnownFindings(judged.findings) });
    report.baseline = { file: baselineFile, updated: true };
  }
  return fails ? "failed" : "passed";
}

function judge(evidence: Evidence, lines: SourceLines): Finding[] {
  const findings = rules.flatMap(({ name: rule, check }) =>
    check(evidence).map(({ severity, file, line, message, hint, subject }): Finding => {
      const tuned = severity === "note" ? severity : (evidence.config.rules[rule] ?? severity);
      const source = /\.(cs|asmdef)$/i.test(file) && line > 0 ? lines.at({ file, line }) : undefined;
      return { rule, severity: tuned, file, line, message, hint, subject, source };
    }),
  );
  const rank = ({ severity, rule }: Finding): number =>
    severities.indexOf(severity) * ruleNames.length + ruleNames.indexOf(rule);
  return findings.sort((a, b) => rank(a) - rank(b) || (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}

function remarksOn({ core, survey }: Evidence): string[] {
  const setting = `Name them in ${configFile}, as audit.core`;
  const { uncompiled } = survey;
  return [
    core.inferred &&
      (core.folders.length > 0
        ? `The simulation's folders are inferred: ${someOf(core.folders, 8)}. ${setting}, and findings there become errors.`
        : `No folders look like a simulation, so the three rules about it checked nothing. ${setting}.`),
    uncompiled.length > 0 &&
      `${plural(uncompiled.length, "assembly was", "assemblies were")} not read, since the Editor does not compile ${someOf(uncompiled)}.`,
  ].flatMap((text) => text || []);
}

async function measureTests(
  request: RunRequest,
  evidence: Evidence,
  lines: SourceLines,
  onEvent: RunRequest["onEvent"],
) {
  const { run } = await import("../run/run.js");
  // The run's end is not the audit's.
  const result = await run({ ...request, onEvent: (event) => event.type !== "end" && onEvent?.(event) });
  const [fault, ...others] = result.problems.filter(isError);
  if (fault && (result.outcome === "compile-error" || result.outcome === "broken")) {
    const kind = result.exitCode === exitCodes.usage ? "usage" : result.outcome;
    throw new PlayproofError(kind, fault, ...others);
  }
  if (result.outcome === "failed")
    evidence.remark("The tests do not pass, which fails no audit. playproof test --headless shows why.");
  return measureRun(result.tests, evidence.codebase, lines);
}
