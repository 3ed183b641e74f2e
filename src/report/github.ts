import path, { type PlatformPath } from "node:path";
import type { AuditReport } from "../shared/audit.js";
import { isError, type TestReport } from "../shared/report.js";
import { clip } from "../shared/wording.js";
import { auditConclusion } from "./audit-text.js";
import { conclusion, printable } from "./text.js";

interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

const longestMessage = 4000;

/** GitHub Actions workflow commands. GitHub finds an annotation's file from `workspace`, the checkout's root. */
export function renderGitHub(report: TestReport, workspace: string, paths: PlatformPath = path): string {
  const faults = report.tests.filter((test) => test.status === "failed" || test.status === "inconclusive");
  const failures = faults.map((test): Annotation => {
    const message = test.message?.trimEnd() || `The test ended as ${test.status}.`;
    return { level: "error", title: test.name, message, file: test.file, line: test.line };
  });
  return annotate(report, { own: failures, conclusion: conclusion(report) }, workspace, paths);
}

export function renderAuditGitHub(report: AuditReport, workspace: string): string {
  const findings = report.findings
    .filter(({ inBaseline }) => !inBaseline)
    .map(({ severity, rule, message, hint, file, line }): Annotation => {
      return {
        level: severity === "note" ? "notice" : severity,
        title: rule,
        message: `${message}\n${hint}`,
        file,
        line,
      };
    });
  return annotate(report, { own: findings, conclusion: auditConclusion(report) }, workspace, path);
}

function annotate(
  report: TestReport | AuditReport,
  { own, conclusion }: { own: Annotation[]; conclusion: string },
  workspace: string,
  paths: PlatformPath,
): string {
  const isClean = report.exitCode === 0;
  const annotations: Annotation[] = [
    ...own,
    ...report.problems.map((problem): Annotation => {
      const message = [problem.message, problem.hint].filter(Boolean).join("\n");
      return { ...problem, level: isError(problem) ? "error" : "warning", title: problem.code, message };
    }),
    { level: isClean ? "notice" : "error", title: "Playproof", message: conclusion },
  ];
  const root = report.project?.root;
  const locate = (file: string) =>
    root ? paths.relative(workspace, paths.resolve(root, file)).replaceAll(paths.sep, "/") : file;
  return annotations.map((each) => command({ ...each, file: each.file && locate(each.file) })).join("");
}

function command({ level, title, message, file, line, column }: Annotation): string {
  const settings = Object.entries({ file, line, col: column, title })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}=${encode(String(value), /[%\n:,]/g)}`);
  return `::${level} ${settings.join(",")}::${encode(message, /[%\n]/g)}\n`;
}

function encode(text: string, special: RegExp): string {
  return printable(clip(text, longestMessage)).replace(special, encodeURIComponent);
}
