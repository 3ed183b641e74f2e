import { projectPath } from "../../project/files.js";
import { renderProblems } from "../../report/terminal.js";
import { printableLine } from "../../report/text.js";
import type { InitResult } from "./init.js";
import type { Step } from "./step.js";

export function renderInit({ root, dryRun, steps, newClients, hasNewTests, warnings }: InitResult): string {
  const labels: Record<Step["action"], string> = {
    add: dryRun ? "would add" : "added",
    update: dryRun ? "would update" : "updated",
    present: "present",
    keep: "kept",
    skip: "left out",
  };
  const rows = steps.map(({ action, path, detail }) => [labels[action], projectPath(root, path), detail]);
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const table = rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join("  ")}`.trimEnd());
  const next = [
    "Commit these files, and a teammate's clone has them too.",
    ...newClients.map(({ title, firstUse }) => `Start ${title} in this folder, and ${firstUse}.`),
    ...(hasNewTests
      ? ["In each starter, write what FILL IN asks for and remove [Ignore]. Then run playproof test."]
      : []),
  ];
  const changes = steps.some(({ apply }) => apply);
  const conclusion = dryRun ? ["This was a dry run: nothing was changed."] : changes ? next : ["Nothing was changed."];
  const lines = (texts: string[]) => texts.map((text) => `${printableLine(text)}\n`).join("");
  return [lines([`In ${root}:`, ...table]), renderProblems(warnings), lines(conclusion)].filter(Boolean).join("\n");
}
