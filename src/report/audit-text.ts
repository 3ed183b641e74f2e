import type { AuditReport, Measures, Unlock } from "../shared/audit.js";
import { locationOf, plural } from "../shared/wording.js";
import { headlines } from "./text.js";

/** The audit in one line. */
export function auditConclusion({ outcome, summary, rules }: AuditReport): string {
  if (!rules) return `${headlines[outcome]}: no rule was applied.`;
  const counts = [
    plural(summary.errors, "error"),
    plural(summary.warnings, "warning"),
    summary.notes > 0 && plural(summary.notes, "note"),
    summary.inBaseline > 0 && `${summary.inBaseline} in the baseline`,
    summary.suppressed > 0 && `${summary.suppressed} suppressed`,
  ];
  return `${headlines[outcome]}: ${counts.filter(Boolean).join(", ")}`;
}

export function describeMeasures({ files, tests, headless }: Measures): [label: string, text: string][] {
  const noun = tests.counted === "cases" ? "test" : "test method";
  const rows: [string, string][] = [
    ["Scripts", `${files.game} of the game, ${files.editor} of the Editor`],
    ["Edit Mode", `${plural(tests.edit, noun)} in ${plural(files.edit, "file")}`],
    ["Play Mode", `${plural(tests.play, noun)} in ${plural(files.play, "file")}`],
  ];
  if (!headless || tests.edit === 0) return rows;
  const { ran, failed, needsEditor, skipped, share } = headless;
  const parts = [
    // Rounding up would show 100% while a test still needs the Editor.
    `${ran} of the Edit Mode tests ran (${Math.floor(share * 100 + 1e-9)}%)`,
    failed > 0 && `${failed} of those failed`,
    needsEditor > 0 && `${plural(needsEditor, "needs", "need")} the Editor`,
    skipped > 0 && `${skipped} skipped`,
  ];
  return [...rows, ["Headless", parts.filter(Boolean).join(", ")]];
}

export function describeUnlock({ tests, api, member, remedy, ...place }: Unlock): string {
  const where = [member, locationOf(place)].filter(Boolean).join(", ");
  return `${plural(tests, "test stops", "tests stop")} at ${api}${where && ` in ${where}`}. ${remedy}`;
}
