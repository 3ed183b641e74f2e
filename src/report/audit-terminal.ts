import picocolors from "picocolors";
import type { AuditReport, Finding, FolderUse, Measures, Unlock } from "../shared/audit.js";
import { groupBy } from "../shared/group-by.js";
import { isError } from "../shared/report.js";
import { locationOf, plural } from "../shared/wording.js";
import { auditConclusion, describeMeasures } from "./audit-text.js";
import { type Colors, oneLine, problemBlock, sourceLine } from "./terminal.js";

const limits = { error: 20, warning: 5, note: 5, problems: 10, folders: 12, unlock: 5 };
const SEE_ALL = "--reporter html=<file> or json has all.";

/** The audit for a person: mild findings first, then the measures, and what fails it last, where the eye lands. */
export function renderAuditTerminal(report: AuditReport, useColor: boolean): string {
  const colors = picocolors.createColors(useColor);
  const { measures, problems, baseline } = report;
  const groups = groupBy(
    report.findings.filter(({ inBaseline }) => !inBaseline),
    ({ severity, rule }) => `${severity} ${rule}`,
  );
  const findingsOf = (fails: boolean): string[][] =>
    [...groups.values()]
      .filter(([first]) => (first?.severity === "error") === fails)
      .map((group) => ruleBlock(group, colors));
  const problemsOf = (fails: boolean): string[][] => {
    const all = problems.filter((problem) => isError(problem) === fails);
    const blocks = all.slice(0, limits.problems).map((problem) => problemBlock(problem, colors));
    return [...blocks, rest(all.length - limits.problems, "problem")];
  };
  const paint = report.exitCode !== 0 ? colors.red : report.summary.warnings > 0 ? colors.yellow : colors.green;
  const facts = [
    `${(report.durationMs / 1000).toFixed(1)} s`,
    baseline && !baseline.updated && `checked against ${baseline.file}`,
  ];
  const blocks = [
    ...problemsOf(false),
    ...findingsOf(false),
    ...(measures ? measureBlocks(measures, colors) : []),
    report.remarks.map(oneLine),
    ...findingsOf(true),
    ...problemsOf(true),
    [
      ...(baseline?.updated ? [`Wrote ${baseline.file}. Commit it.`] : []),
      colors.bold(paint(auditConclusion(report))),
      colors.dim(facts.filter(Boolean).join(", ")),
    ],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

function rest(count: number, noun: string): string[] {
  return count > 0 ? [`... and ${plural(count, `more ${noun}`)}. ${SEE_ALL}`] : [];
}

/** Findings of one rule and one severity. A hint stands once, after the last finding in a row that has it. */
function ruleBlock(findings: Finding[], colors: Colors): string[] {
  const [{ severity, rule }] = findings as [Finding];
  const paint = { error: colors.red, warning: colors.yellow, note: colors.blue }[severity];
  const shown = findings.slice(0, limits[severity]);
  return [
    colors.bold(`${paint(plural(findings.length, severity))}: ${rule}`),
    ...shown.flatMap((finding, index) => [
      `  ${colors.cyan(oneLine(locationOf(finding)))}: ${oneLine(finding.message)}`,
      ...(finding.file.endsWith(".cs") ? sourceLine(finding, colors).map((line) => `  ${line}`) : []),
      ...(shown[index + 1]?.hint === finding.hint ? [] : [`    ${oneLine(finding.hint)}`]),
    ]),
    ...rest(findings.length - shown.length, severity).map((line) => `  ${line}`),
  ];
}

function measureBlocks(measures: Measures, colors: Colors): string[][] {
  return [
    describeMeasures(measures).map(([label, text]) => `${colors.bold(label.padEnd(10))} ${text}`),
    folderBlock(measures.engineUse, colors),
    unlockBlock(measures.unlock ?? [], colors),
  ];
}

function folderBlock(all: FolderUse[], colors: Colors): string[] {
  const folders = mostTelling(all);
  const width = String(Math.max(...folders.map(({ files }) => files))).length;
  const row = ({ folder, files, usingEngine, core }: FolderUse): string =>
    `  ${String(usingEngine).padStart(width)} of ${String(files).padEnd(width)}  ${oneLine(folder)}${core ? colors.dim("  (simulation)") : ""}`;
  return folders.length > 0 ? [colors.bold("Scripts that use the engine"), ...folders.map(row)] : [];
}

/** The simulation's folders and the largest others. One whose scripts all lie in one folder inside it says nothing new. */
function mostTelling(folders: FolderUse[]): FolderUse[] {
  const parentOf = (folder: string): string => folder.slice(0, folder.lastIndexOf("/"));
  const core = new Set(folders.filter((each) => each.core).map(({ folder }) => folder));
  const telling = folders.filter(({ folder, files }, index) => {
    const next = folders[index + 1];
    const onlyLeadsOn = !core.has(folder) && next?.files === files && parentOf(next.folder) === folder;
    return !onlyLeadsOn && !core.has(parentOf(folder));
  });
  const ranked = telling.toSorted((a, b) => Number(b.core) - Number(a.core) || b.files - a.files);
  const kept = new Set(ranked.slice(0, limits.folders));
  return telling.filter((each) => kept.has(each));
}

function unlockBlock(list: Unlock[], colors: Colors): string[] {
  if (list.length === 0) return [];
  const width = String(list[0]?.tests).length;
  const indent = " ".repeat(width + 4);
  const shown = list.slice(0, limits.unlock);
  return [
    colors.bold("Unlock list: where the most tests stop running headless"),
    ...shown.flatMap((entry, index) => [
      `  ${colors.bold(String(entry.tests).padStart(width))}  ${oneLine(entry.member ? `${entry.member} reaches ${entry.api}` : entry.api)}`,
      ...(entry.file ? [`${indent}${colors.cyan(oneLine(locationOf(entry)))}`] : []),
      `${indent}${shown[index - 1]?.remedy === entry.remedy ? colors.dim("As above.") : entry.remedy}`,
    ]),
    ...rest(list.length - shown.length, "place").map((line) => `  ${line}`),
  ];
}
