import type { Outcome } from "../../shared/report.js";
import { count, percent, type Tone } from "./format.js";
import { box, type Content, type Tag, tag } from "./markup.js";

export interface Amount {
  label: string;
  value: number;
  tone: Tone;
}

/** @param isClean Whether a pass left nothing open. */
export function toneOf(outcome: Outcome, isClean: boolean): Tone {
  if (outcome === "passed") return isClean ? "good" : "warn";
  return outcome === "incomplete" || outcome === "listed" ? "warn" : "bad";
}

/** One bar of all the amounts, and their numbers. One test in 20,000 still gets a part that can be seen. */
export function breakdown(amounts: Amount[]): Content {
  const present = amounts.filter(({ value }) => value > 0);
  const total = present.reduce((sum, { value }) => sum + value, 0);
  const parts = present.map(({ value, tone }) => ({ tone, value: Math.max(value, total / 150) }));
  const legend = present.map(({ label, value, tone }) => box(`li.${tone}`, box("strong", count(value)), ` ${label}`));
  return total > 0 && [meter(parts), box("ul.legend", legend)];
}

/** It only illustrates numbers that stand beside it. */
export function meter(parts: Pick<Amount, "value" | "tone">[], whole?: number): Tag {
  const total = whole ?? parts.reduce((sum, { value }) => sum + value, 0);
  let start = 0;
  const bars = parts.map(({ value, tone }) => {
    const x = percent(start, total);
    start += value;
    return tag(`rect.${tone}`, { x, width: percent(value, total), height: "100%" });
  });
  return tag("svg.meter", { "aria-hidden": "true" }, bars);
}

export function emptyNote(text: string): Tag {
  return box("p.card.empty", text);
}

export function bullets(selector: string, items: Content[]): Tag {
  return box(
    selector,
    items.map((item) => box("li", item)),
  );
}

export function codeList(names: string[]): Tag {
  return bullets(
    "ul.names",
    names.map((name) => box("code", name)),
  );
}

export function folded(summary: string, ...content: Content[]): Tag {
  return box("details.folded", box("summary", summary), content);
}

/** On a phone each row becomes a block, whose cells take their labels from `data-label`. */
export function table(headings: string[], rows: Content[][]): Tag {
  const head = headings.map((heading) => tag("th", { scope: "col" }, heading));
  const cells = (row: Content[]) => row.map((cell, index) => tag("td", { "data-label": headings[index] }, cell));
  const body = rows.map((row) => box("tr", cells(row)));
  return box("div.card.table", box("table", box("thead", box("tr", head)), box("tbody", body)));
}
