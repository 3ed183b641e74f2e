import { usageError } from "../shared/failure.js";
import { clip } from "../shared/wording.js";

const MAX_LENGTH = 1_000_000;
const WORD = /"((?:[^"\\]|\\[\s\S])*)"(?=\s|$)|'([^']*)'(?=\s|$)|(\([^()]*\)|\[[^[\]]*\])(?=\s|$)|(\S+)/g;

/** Words part at spaces, except within quotes or brackets. In double quotes, \" and \\ stand for themselves. */
export function parseCommand(line: string): { name: string; arguments: string[] } {
  if (line.length > MAX_LENGTH)
    throw usageError(`The command is longer than ${MAX_LENGTH} characters.`, "Pass such data in a file.");
  const [name, ...words] = [...line.matchAll(WORD)].map(([, double, single, bracketed, bare = ""]) => {
    if (/^["']/.test(bare))
      throw usageError(`A quote in "${clip(line, 200)}" is not closed.`, "Close it, before a space or the end.");
    return double?.replace(/\\(["\\])/g, "$1") ?? single ?? bracketed ?? bare;
  });
  if (!name) throw usageError("The command is empty.", "Give its name and its arguments.");
  return { name, arguments: words };
}
