import picocolors from "picocolors";
import type { SmokeReport } from "../shared/smoke.js";
import { describeDifference, plural, someOf } from "../shared/wording.js";
import { oneLine, renderProblems } from "./terminal.js";
import { headlines } from "./text.js";

const shown = { differences: 30, fields: 20, replay: 200 };

export function renderSmoke(report: SmokeReport, useColor: boolean): string {
  const { check, outcome, ranOn, durationMs, proved, notes, notExercised, differences, replay = [], evidence } = report;
  const colors = picocolors.createColors(useColor);
  const list = (lines: string[], limit: number) => [
    ...lines.slice(0, limit).map((line) => `  ${oneLine(line)}`),
    ...(lines.length > limit ? [`  and ${lines.length - limit} more. --reporter json lists all.`] : []),
  ];
  const unexercised = `Not exercised, since play left ${plural(notExercised.length, "field at its default", "fields at their defaults")}: ${someOf(notExercised, shown.fields)}.`;
  const paint = outcome === "passed" ? colors.green : outcome === "incomplete" ? colors.yellow : colors.red;
  const blocks = [
    proved.map((line) => `${colors.green("ok")}  ${oneLine(line)}`),
    [
      renderProblems(report.problems).trimEnd(),
      ...list(replay, shown.replay),
      ...list(differences.map(describeDifference), shown.differences),
    ],
    [...(notExercised.length > 0 ? [unexercised] : []), ...notes].map((line) => colors.dim(oneLine(line))),
    [
      evidence && `Evidence: ${colors.cyan(evidence)}`,
      `${colors.bold(paint(`${headlines[outcome]}: ${oneLine(check)}`))} ${colors.dim(`(${[ranOn, `${(durationMs / 1000).toFixed(1)} s`].filter(Boolean).join(", ")})`)}`,
    ],
  ];
  return `${blocks
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n")}\n`;
}
