import type { GuardedProcess } from "../../shared/process/guarded-process.js";
import { clip } from "../../shared/wording.js";

/** What a process printed may arrive after the news of its end. */
export const LAST_WORDS_MS = 50;
export const LINES_SHOWN = 12;

/** Each after a line break. */
export function quoteLines(lines: string[]): string {
  return lines.map((line) => `\n  ${clip(line, 240)}`).join("");
}

export function describeExit({ exit }: GuardedProcess): string {
  return exit?.signal ?? `exit code ${exit?.code}`;
}
