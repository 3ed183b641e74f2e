import type { Excerpt } from "../../shared/report.js";
import { locationOf } from "../../shared/wording.js";
import { box, type Content, type Tag } from "./markup.js";

export interface Source extends Excerpt {
  file: string;
  line: number;
  column?: number;
}

interface Place {
  file?: string;
  line?: number;
  column?: number;
  source?: string;
  excerpt?: Excerpt;
}

const keywords = `abstract as async await base bool break case catch class const continue default do double else enum false
  float for foreach if in int interface internal is long namespace new null out override private protected public readonly
  ref return sealed static string struct switch this throw true try typeof using var virtual void while yield`;
const token = new RegExp(
  String.raw`(?<comment>//.*)|(?<literal>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\b\d[\w.]*)|\b(?:${keywords.split(/\s+/).join("|")})\b`,
  "g",
);

/** As much of the code at that place as the report has. */
export function sourceOf({ file, line, column, source, excerpt }: Place): Source | undefined {
  if (!file || !line) return undefined;
  if (excerpt) return { file, line, column, ...excerpt };
  return source ? { file, line, column, firstLine: line, lines: [source] } : undefined;
}

export function sourceView(source: Source): Tag {
  const { file, line, firstLine, lines } = source;
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const rows = lines.map((text, index) => {
    const code = text.slice(indent);
    return box(
      firstLine + index === line ? "mark.line" : "span.line",
      box("span.number", String(firstLine + index)),
      box("code", file.endsWith(".cs") ? coloured(code) : code),
    );
  });
  return box("figure.source", box("figcaption", locationOf(source)), rows);
}

function coloured(code: string): Content[] {
  const pieces: Content[] = [];
  let end = 0;
  for (const { 0: text, index, groups } of code.matchAll(token)) {
    const kind = groups?.comment ? "comment" : groups?.literal ? "literal" : "keyword";
    pieces.push(code.slice(end, index), box(`span.${kind}`, text));
    end = index + text.length;
  }
  return [...pieces, code.slice(end)];
}
