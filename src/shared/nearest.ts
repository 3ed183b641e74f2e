import { distance } from "fastest-levenshtein";

/** The candidate that `typed` is most likely a slip for: a few edits away, or else one that contains it. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  return nearestFew(typed, candidates)[0];
}

/** Up to three of those, the likeliest first. */
export function nearestFew(typed: string, candidates: Iterable<string>): string[] {
  const wanted = typed.toLowerCase();
  const ranked = [...new Set(candidates)]
    .map((name) => ({ name, edits: distance(wanted, name.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  const allowedEdits = Math.min(4, Math.ceil(typed.length / 3));
  return ranked
    .filter(({ name, edits }) => edits <= allowedEdits || (wanted.length > 2 && name.toLowerCase().includes(wanted)))
    .slice(0, 3)
    .map(({ name }) => name);
}
