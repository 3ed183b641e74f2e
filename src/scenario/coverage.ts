import { isCollection, isComposite, keysOf } from "../game/graph.js";
import { Ignored, own, type Place, pathOf } from "./compare.js";

/**
 * The fields of which a round trip proves nothing, because a load that forgot them would give the same.
 * @param newGames States that a game has with no save.
 */
export function fieldsAtDefault(state: unknown, newGames: unknown[], ignore: string[]): string[] {
  const isExercised = new Map<string, boolean>();
  const visited = new Set<object>();
  const queue = [
    { value: state, others: newGames, place: undefined as Place | undefined, ignored: Ignored.of(ignore) },
  ];
  for (const { value, others, place: parent, ignored } of queue) {
    const steps = isComposite(value) ? keysOf(value) : [];
    if (!isComposite(value) || steps.length === 0) {
      const known = others.filter((other) => other !== undefined);
      const differs = (other: unknown) =>
        isComposite(value) ? !isComposite(other) || keysOf(other).length > 0 : other !== value;
      const shape = pathOf(parent, { asShape: true });
      const exercises = known.length > 0 ? known.some(differs) : Boolean(value) && !isComposite(value);
      isExercised.set(shape, exercises || (isExercised.get(shape) ?? false));
    } else if (!visited.has(value)) {
      visited.add(value);
      isExercised.set(pathOf(parent, { asShape: true }), true);
      for (const step of steps.filter((each) => each !== "$type")) {
        const [beneath, place] = [ignored.beneath(step), { parent, step, isItem: isCollection(value) }];
        if (beneath)
          queue.push({ value: value[step], others: others.map((other) => own(other, step)), place, ignored: beneath });
      }
    }
  }
  return [...isExercised].flatMap(([shape, exercised]) => (exercised ? [] : shape));
}
