export type Entry = { command: string; args: string[]; [key: string]: string | string[] };

export interface ConfigFormat {
  /** The server of that name, if the text has one. Throws a `ConfigFault`. */
  find(text: string, name: string): unknown;
  /** The text with one insertion, or undefined if the way it is written leaves no place for one. */
  add(text: string, name: string, entry: Entry, eol: string): string | undefined;
}

export const CORRECT_IT = "Nothing was changed. Correct the file and run playproof init again.";

export class ConfigFault extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
