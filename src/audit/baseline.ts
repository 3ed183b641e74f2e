import { baselineFile, type KnownFindings } from "../run/baseline-file.js";
import type { Finding } from "../shared/audit.js";
import { groupBy } from "../shared/group-by.js";
import type { Problem } from "../shared/problem.js";
import { plural, someOf } from "../shared/wording.js";

/** A note asks for nothing, so it is never old or new. */
const isRecorded = ({ severity }: Finding): boolean => severity !== "note";

export function toKnownFindings(findings: Finding[]): KnownFindings {
  const sortedBy = <Value>(all: Finding[], key: "rule" | "file", toValue: (group: Finding[]) => Value) => {
    const groups = groupBy(all, (finding) => finding[key]);
    return Object.fromEntries([...groups.keys()].sort().map((name) => [name, toValue(groups.get(name) ?? [])]));
  };
  return sortedBy(findings.filter(isRecorded), "rule", (ofRule) =>
    sortedBy(ofRule, "file", (ofFile) => ofFile.map(({ subject }) => subject).sort()),
  );
}

/** Marks the findings that the baseline has. It covers as many of a subject in a file as it lists, on any line. */
export function applyKnownFindings(
  findings: Finding[],
  known: KnownFindings,
): { findings: Finding[]; problems: Problem[] } {
  const keys = Object.entries(known).flatMap(([rule, files]) =>
    Object.entries(files).flatMap(([file, subjects]) => subjects.map((subject) => `${rule}\n${file}\n${subject}`)),
  );
  const left = groupBy(keys, (key) => key);
  const keyOf = ({ rule, file, subject }: Finding): string => `${rule}\n${file}\n${subject}`;
  const old = new Set(findings.filter((finding) => isRecorded(finding) && left.get(keyOf(finding))?.pop()));
  const alike = groupBy([...old], keyOf);
  const marked = findings.map((finding): Finding => {
    if (old.has(finding)) return { ...finding, inBaseline: true };
    const others = alike.get(keyOf(finding))?.map(({ line }) => String(line));
    const doubt =
      others && ` The baseline has ${others.length} like it here, so the new one may be at line ${someOf(others)}.`;
    return doubt ? { ...finding, message: finding.message + doubt } : finding;
  });
  const gone = [...left.values()].flat().length;
  const outdated: Problem = {
    code: "baseline-outdated",
    severity: "warning",
    file: baselineFile,
    message: `${plural(gone, "finding of the baseline is", "findings of the baseline are")} gone.`,
    hint: "Run playproof audit --update-baseline, once they are fixed or their file is renamed.",
  };
  return { findings: marked, problems: gone > 0 ? [outdated] : [] };
}
