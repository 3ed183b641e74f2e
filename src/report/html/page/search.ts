import { printableLine } from "../../text.js";
import type { List, Row } from "../list.js";

export interface Query {
  text: string;
  /** For each facet, the index of the wanted choice, if one is. */
  choices: (number | undefined)[];
}

export interface Matches {
  rows: Row[];
  /** For each facet and choice, how many rows choosing it would leave. */
  counts: number[][];
}

/** A row matches if it has every word, in any case and order. */
export function searcherOf({ rows, facets }: List): (query: Query) => Matches {
  let texts: string[] | undefined;
  return ({ text, choices }) => {
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length > 0) texts ??= rows.map(textOf);
    const counts = facets.map((facet) => facet.choices.map(() => 0));
    const matching = rows.filter((row, index) => {
      if (!words.every((word) => texts?.[index]?.includes(word))) return false;
      const misses = (facet: number) => choices[facet] !== undefined && choices[facet] !== row.choices[facet];
      const missed = row.choices.filter((_, facet) => misses(facet)).length;
      counts.forEach((tally, facet) => {
        const choice = row.choices[facet] ?? 0;
        if (missed === Number(misses(facet))) tally[choice] = (tally[choice] ?? 0) + 1;
      });
      return missed === 0;
    });
    return { rows: matching, counts };
  };
}

function textOf({ title, note, asides = [], facts = [] }: Row): string {
  return printableLine([title, note, ...asides, ...facts].join(" ")).toLowerCase();
}
