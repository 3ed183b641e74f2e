import type { Predicate } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";
import { orUndefined } from "../shared/or-undefined.js";
import { clip } from "../shared/wording.js";

const RELATIONS: Record<string, Predicate["relation"]> = {
  "==": "equal",
  "!=": "unequal",
  "<": "less",
  "<=": "at-most",
  ">": "greater",
  ">=": "at-least",
};

/** `name`, `name:argument`, or a comparison such as `world.Day >= 10`. */
export function parsePredicate(text: string): Predicate {
  const [, name, argument] = /^([\p{L}\p{N}_./-]+)(?::(.+))?$/su.exec(text.trim()) ?? [];
  if (name) return { name, argument };
  const [, key, operator = "", literal = ""] = /^([^=!<>]+?)\s*([=!<>]=|[<>])\s*([^\s=<>].*)$/s.exec(text.trim()) ?? [];
  const value = key ? literalOf(literal) : undefined;
  if (key && value !== undefined) return { name: key, relation: RELATIONS[operator], value };
  throw usageError(
    `"${clip(text, 200)}" is not a predicate.`,
    'Write name, name:argument, or one comparison such as day >= 10. Put text with spaces in "quotes".',
  );
}

/** Anything else, such as `1 && b == 2`, would be compared as text, and then != would always hold. */
function literalOf(text: string): unknown {
  const value: unknown = orUndefined(() => JSON.parse(text));
  if (value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value)) return value;
  return /^[\p{L}_][\p{L}\p{N}_./-]*$/u.test(text) ? text : undefined;
}
