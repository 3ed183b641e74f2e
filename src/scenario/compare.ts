import { type Composite, isCollection, isComposite, isMutable, keysOf } from "../game/graph.js";
import type { Difference } from "../shared/smoke.js";
import { clip, plural } from "../shared/wording.js";

const MOST_DIFFERENCES = 1000;
const STEPS_SHOWN = 16;

/** A place in a state. Places share their beginnings, so a long chain costs no more than a short one. */
export interface Place {
  parent?: Place;
  step: string | number;
  /** An item of a list or an entry of a dictionary, and not a field. */
  isItem: boolean;
}

/** `undefined` stands for an absent value. */
export interface Mismatch {
  place?: Place;
  expected: unknown;
  actual: unknown;
  /** The expected object is also at this place, and the actual ones are two. */
  sharedWith?: { place?: Place };
}

/** Paths that are left out. `*` is any one step, and `**` any number of them. */
export class Ignored {
  /** For each pattern, the steps that are still to be matched. */
  private constructor(private readonly rests: string[][]) {}

  static of(patterns: string[]): Ignored {
    return new Ignored(patterns.map((pattern) => pattern.split(/[.[\]]/).filter(Boolean)));
  }

  /** What applies beneath that step, or undefined if all of it is ignored. */
  beneath(step: string | number): Ignored | undefined {
    if (this.rests.length === 0) return this;
    const advance = ([first, ...rest]: string[]): string[][] => {
      if (first === "**") return [[first, ...rest], ...advance(rest)];
      return first === "*" || first === String(step) ? [rest] : [];
    };
    const rests = [...new Map(this.rests.flatMap(advance).map((rest) => [rest.join("."), rest])).values()];
    return rests.some((rest) => rest.every((each) => each === "**")) ? undefined : new Ignored(rests);
  }
}

/** Where two object graphs part, nearest the root first. An object that can change must not have become two. */
export function compareStates(
  expected: unknown,
  actual: unknown,
  ignore: string[] = [],
  counts = (_: Mismatch) => true,
): Mismatch[] {
  const mismatches: Mismatch[] = [];
  const compared = new Map<object, { place?: Place; partners: Set<object> }>();
  const queue = [{ expected, actual, place: undefined as Place | undefined, ignored: Ignored.of(ignore) }];
  for (const { ignored, ...pair } of queue) {
    const { expected: left, actual: right, place: parent } = pair;
    if (!isComposite(left) || !isComposite(right) || Array.isArray(left) !== Array.isArray(right)) {
      if (left !== right && counts(pair)) mismatches.push(pair);
      continue;
    }
    const first = compared.get(left) ?? { place: parent, partners: new Set() };
    if (first.partners.has(right)) continue;
    compared.set(left, first);
    const split = first.partners.add(right).size > 1 && isMutable(right) && { ...pair, sharedWith: first };
    if (split && counts(split)) {
      mismatches.push(split);
      continue;
    }
    const isItem = isCollection(left) || isCollection(right);
    for (const step of new Set([...keysOf(left), ...keysOf(right)])) {
      const [one, other, beneath] = [own(left, step), own(right, step), ignored.beneath(step)];
      const needsLook = one !== other || isComposite(one);
      if (beneath && needsLook)
        queue.push({ expected: one, actual: other, place: { parent, step, isItem }, ignored: beneath });
    }
  }
  return mismatches;
}

/** Where two values from `game.state` part, by path. Empty when they are the same. */
export function differencesBetween(expected: unknown, actual: unknown, ignore: string[] = []): Difference[] {
  return describeMismatches(compareStates(expected, actual, ignore));
}

/** Whole numbers are counts and ids, for which near is wrong. */
export function isRounding({ expected, actual }: Mismatch, tolerance: number): boolean {
  if (typeof expected !== "number" || typeof actual !== "number") return false;
  const areWhole = Number.isInteger(expected) && Number.isInteger(actual);
  return !areWhole && Math.abs(expected - actual) <= tolerance * Math.max(Math.abs(expected), Math.abs(actual));
}

function own(holder: unknown, step: string | number): unknown {
  return isComposite(holder) && Object.hasOwn(holder, step) ? holder[step] : undefined;
}

/** Such as `Buildings[2].DaysLeft`. As a shape, every index and dictionary key is `*`. */
export function pathOf(place: Place | undefined, { asShape = false } = {}): string {
  const steps: string[] = [];
  let rest = place;
  for (; rest && steps.length < STEPS_SHOWN; rest = rest.parent) {
    steps.unshift(rest.isItem ? `[${asShape ? "*" : clip(String(rest.step), 60)}]` : `.${rest.step}`);
  }
  return (rest ? `…${steps.join("")}` : steps.join("").replace(/^\./, "")) || "(the whole state)";
}

/** One for each field, however many items show it, so that a long list cannot crowd out the next field. */
export function describeMismatches(mismatches: Mismatch[]): Difference[] {
  const byShape = new Map<string, { first: Mismatch; count: number }>();
  for (const mismatch of mismatches) {
    const shape = pathOf(mismatch.place, { asShape: true });
    const { first = mismatch, count = 0 } = byShape.get(shape) ?? {};
    byShape.set(shape, { first, count: count + 1 });
  }
  return [...byShape.values()].slice(0, MOST_DIFFERENCES).map(({ first, count }) => ({
    path: pathOf(first.place),
    expected: first.sharedWith ? `the same object as ${pathOf(first.sharedWith.place)}` : describeValue(first.expected),
    actual: first.sharedWith ? "another object" : describeValue(first.actual),
    alike: count > 1 ? count - 1 : undefined,
  }));
}

function describeValue(value: unknown): string {
  if (value === undefined) return "absent";
  if (!isComposite(value)) return clip(JSON.stringify(value), 200);
  if (isCollection(value)) return plural(keysOf(value).length, "item");
  return clip(`{ ${leavesOf(value).join(", ")} }`, 200);
}

function leavesOf(value: Composite): string[] {
  return Object.entries(value).map(([name, field]) => `${name}: ${isComposite(field) ? "…" : JSON.stringify(field)}`);
}
