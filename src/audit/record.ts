import type { UnityProject } from "../project/model.js";
import { SourceLines } from "../run/source-lines.js";
import type { AuditReport, Severity } from "../shared/audit.js";
import type { FailureKind, PlayproofError, Problem } from "../shared/problem.js";
import { exitCodes, type Outcome } from "../shared/report.js";
import { playproofVersion } from "../shared/version.js";

/** An audit's report while it is being filled, so that one which is cut short still says what it found. */
export class AuditRecord {
  readonly report: Omit<AuditReport, "version" | "outcome" | "exitCode" | "summary" | "durationMs"> = {
    findings: [],
    suppressed: [],
    assemblies: [],
    remarks: [],
    problems: [],
    startedAt: new Date().toISOString(),
    playproofVersion,
  };
  private readonly startTime = performance.now();
  private lines?: SourceLines;

  setProject({ root, productName, unityVersion }: UnityProject): SourceLines {
    this.report.project = { name: productName, root };
    this.report.unityVersion = unityVersion.text;
    this.lines = new SourceLines(root);
    return this.lines;
  }

  addProblems(problems: Problem[]): void {
    for (const problem of problems) this.report.problems.push({ ...problem, source: this.lines?.at(problem) });
  }

  fail({ kind, problems }: PlayproofError): AuditReport {
    this.addProblems(problems);
    return this.end(kind);
  }

  end(ending: Outcome | FailureKind): AuditReport {
    const { findings, suppressed } = this.report;
    const count = (severity: Severity) =>
      findings.filter((each) => each.severity === severity && !each.inBaseline).length;
    return {
      version: 1,
      outcome: ending === "usage" ? "broken" : ending,
      exitCode: exitCodes[ending],
      summary: {
        errors: count("error"),
        warnings: count("warning"),
        notes: count("note"),
        inBaseline: findings.filter(({ inBaseline }) => inBaseline).length,
        suppressed: suppressed.length,
      },
      durationMs: Math.round(performance.now() - this.startTime),
      ...this.report,
    };
  }
}
