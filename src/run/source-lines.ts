import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Excerpt } from "../shared/report.js";
import { clip } from "../shared/wording.js";

const longestLine = 400;
const linesAround = 3;

interface Place {
  file?: string;
  line?: number;
}

/** Looks up lines of the project's files, so that reporters need no file access. */
export class SourceLines {
  private readonly files = new Map<string, string[]>();

  constructor(private readonly root: string) {}

  at({ file, line }: Place): string | undefined {
    if (!file || !line) return undefined;
    const text = this.linesOf(file)[line - 1];
    return text && shorten(text);
  }

  around({ file, line }: Place): Excerpt | undefined {
    if (!file || !line || !this.at({ file, line })) return undefined;
    const firstLine = Math.max(1, line - linesAround);
    const lines = this.linesOf(file)
      .slice(firstLine - 1, line + linesAround)
      .map(shorten);
    return { firstLine, lines: lines.slice(0, lines.findLastIndex(Boolean) + 1) };
  }

  private linesOf(file: string): string[] {
    const lines = this.files.get(file) ?? this.read(file);
    this.files.set(file, lines);
    return lines;
  }

  private read(file: string): string[] {
    try {
      // These are the line endings that the C# compiler counts.
      return new TextDecoder().decode(readFileSync(resolve(this.root, file))).split(/\r\n|[\r\n\u0085\u2028\u2029]/);
    } catch {
      // A #line directive or a plug-in's symbols may name a file that is not here.
      return [];
    }
  }
}

function shorten(text: string): string {
  return clip(text.trimEnd(), longestLine);
}
