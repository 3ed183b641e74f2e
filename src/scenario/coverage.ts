import { isCollection, isComposite, keysOf } from "../game/graph.js";
import { Ignored, type Place, pathOf } from "./compare.js";

const [EMPTY, FILLED] = [Symbol("empty"), Symbol("filled")];

/**
 * The fields of which a round trip proves nothing, because a load that forgot them could give the same. A field's default
 * is not known, so it takes a second value, in another item or in a new game, to show that it has left it.
 * @param newGames States that a game has with no save.
 */
export function fieldsAtDefault(state: unknown, newGames: unknown[], ignore: string[]): string[] {
  const others = newGames.map((each) => valuesByShape(each, ignore));
  return [...valuesByShape(state, ignore)].flatMap(([shape, values]) => {
    const all = new Set([...values, ...others.flatMap((other) => [...(other.get(shape) ?? [])])]);
    return all.size > 1 || values.has(FILLED) ? [] : shape;
  });
}

function valuesByShape(state: unknown, ignore: string[]): Map<string, Set<unknown>> {
  const found = new Map<string, Set<unknown>>();
  const visited = new Set<object>();
  const queue = [{ value: state, place: undefined as Place | undefined, ignored: Ignored.of(ignore) }];
  for (const { value, place: parent, ignored } of queue) {
    const shape = pathOf(parent, { asShape: true });
    const steps = isComposite(value) ? keysOf(value) : [];
    found.set(
      shape,
      (found.get(shape) ?? new Set()).add(isComposite(value) ? (steps.length > 0 ? FILLED : EMPTY) : value),
    );
    if (!isComposite(value) || visited.has(value)) continue;
    visited.add(value);
    for (const step of steps.filter((each) => each !== "$type")) {
      const [beneath, place] = [ignored.beneath(step), { parent, step, isItem: isCollection(value) }];
      if (beneath) queue.push({ value: value[step], place, ignored: beneath });
    }
  }
  return found;
}
