// A searchable list as data, and the view of its rows. Node writes the first page, and the page's script the others.
import { printableLine } from "../text.js";
import { count, type Tone } from "./format.js";
import { box, type Content, type Tag, tag } from "./markup.js";
import { type Source, sourceView } from "./source.js";

/** A way to filter. Each row has one of its choices. */
export interface Facet {
  label: string;
  control: "chips" | "menu";
  choices: { label: string; tone?: Tone }[];
}

export type Block = Source | { label: string; text: string; look: "message" | "prose" | "log" };

export interface Row {
  title: string;
  /** An index for each facet. The first one's choice is the row's badge. */
  choices: number[];
  /** One line under the title. */
  note?: string;
  /** Short texts at the right. */
  asides?: string[];
  /** In the order of the list's `factLabels`. An empty one is left out. */
  facts?: string[];
  blocks?: Block[];
  isOpen?: boolean;
}

export interface List {
  /** What the rows are, in the plural. */
  noun: string;
  facets: Facet[];
  factLabels: string[];
  rows: Row[];
  /** However long the list is, the document holds no more of its rows. */
  pageSize: number;
  startsAtEnd?: boolean;
}

export function lastPageOf({ pageSize }: List, rows: Row[]): number {
  return Math.max(0, Math.ceil(rows.length / pageSize) - 1);
}

export function firstShownPage(list: List): number {
  return list.startsAtEnd ? lastPageOf(list, list.rows) : 0;
}

export function pageView(list: List, rows: Row[], page: number): Tag[] {
  if (rows.length === 0) return [box("li.empty", `No ${list.noun} match.`)];
  return rows.slice(page * list.pageSize, (page + 1) * list.pageSize).map((row) => rowView(list, row));
}

export function describePage(list: List, rows: Row[], page: number): string {
  const { pageSize } = list;
  const all = `${count(list.rows.length)} ${list.noun}`;
  const matching = rows.length === list.rows.length ? `All ${all}` : `${count(rows.length)} of ${all}`;
  if (rows.length <= pageSize) return list.rows.length === 1 ? `${rows.length} of 1` : matching;
  return `${matching}, showing ${count(page * pageSize + 1)}–${count(Math.min(rows.length, (page + 1) * pageSize))}`;
}

function rowView({ facets, factLabels }: List, row: Row): Tag {
  const { label, tone = "plain" } = facets[0]?.choices[row.choices[0] ?? 0] ?? {};
  const head = [
    box("span.badge", label),
    box("span.heading", box("span.title", printableLine(row.title)), row.note && box("span.note", row.note)),
    box(
      "span.asides",
      row.asides?.map((aside) => box("span", aside)),
    ),
  ];
  const facts = factLabels.flatMap((name, index) => {
    const value = row.facts?.[index];
    return value ? box("div", box("dt", name), box("dd", value)) : [];
  });
  const body: Content[] = [...(row.blocks ?? []).map(blockView), ...(facts.length > 0 ? [box("dl.facts", facts)] : [])];
  if (body.length === 0) return box(`li.row.${tone}`, box("div.head", head));
  return box(`li.row.${tone}`, tag("details", { open: row.isOpen }, box("summary.head", head), box("div.body", body)));
}

function blockView(block: Block): Tag {
  if ("lines" in block) return sourceView(block);
  return box(`div.block.${block.look}`, box("p.label", block.label), box("div.text", block.text));
}

/** The block of a text, unless that is blank. */
export function textBlock(label: string, text: string | undefined, look: "message" | "prose" | "log") {
  return text?.trim() ? { label, text: text.trimEnd(), look } : undefined;
}

export function blocksOf(...blocks: (Block | undefined)[]): Block[] | undefined {
  const present = blocks.filter((block) => block !== undefined);
  return present.length > 0 ? present : undefined;
}
