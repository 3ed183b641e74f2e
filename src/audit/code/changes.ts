import type { Codebase, Site } from "./codebase.js";
import type { Effect, Member, Origin } from "./model.js";
import { lastName } from "./names.js";
import type { Place, Places } from "./places.js";

/** A line of code that changes an object or a static. */
export interface Change extends Site {
  /** The object that changes. */
  place: Place;
  /** The project's field, property or event that is written. */
  written?: Member;
  /** The project's method that makes the change. */
  callee?: Member;
  /** A library changes what is at `place` itself, such as a collection, and not an object that it holds. */
  isOfCollection?: boolean;
}

const CHANGES_ITS_OWNER =
  /^((Try)?(Add|Remove|Insert|Push|Pop|Enqueue|Dequeue|Update|Take)\w*|GetOrAdd|Clear|Sort|Reverse|Move|\w+With|Set(All|Value)?|set_Item|Next\w*)$/;
const HAS_MUTABLE_CONTENT = /^(System\.(Collections\.(?!Immutable)|Array\.|Random\.|Span\.)|Unity\.Collections\.)/;
/** Each with the place of that argument among those that are objects. */
const CHANGES_AN_ARGUMENT: [method: RegExp, index: number][] = [
  [/^System\.(Array\.(Sort|Reverse|Clear|Fill)|Collections\.Generic\.CollectionExtensions\.(TryAdd|Remove))$/, 0],
  [/^System\.(Array|Collections\.[\w.]+)\.CopyTo$|\.(FromJsonOverwrite|PopulateObject)$/, 0],
  [/^System\.Array\.Copy$/, 1],
];

/** Every assignment, and every call that changes a collection or draws from a `Random`. */
export function directChanges(codebase: Codebase, places: Places): Change[] {
  return codebase.members.flatMap((member) =>
    member.effects.flatMap((effect): Change[] => {
      const target = codebase.member(effect.target);
      if (effect.kind === "reference" || effect.kind === "read") return [];
      if (effect.kind !== "call") return [{ member, effect, place: places.of(effect.on), written: target }];
      const changed = target ? undefined : changedByLibrary(effect);
      const place = changed && places.of(changed);
      return place && !place.copies ? [{ member, effect, place, isOfCollection: true }] : [];
    }),
  );
}

function changedByLibrary({ target, on, arguments: given = [] }: Effect): Origin | undefined {
  const [, index] = CHANGES_AN_ARGUMENT.find(([method]) => method.test(target)) ?? [];
  if (index !== undefined) return given[index]?.origin;
  return HAS_MUTABLE_CONTENT.test(target) && CHANGES_ITS_OWNER.test(lastName(target)) ? on : undefined;
}

/** Filling a cache and listening to an event leave an object's meaning as it was. */
export function altersValue({ effect }: Change): boolean {
  return !effect.fillsCache && effect.kind !== "subscribe" && effect.kind !== "unsubscribe";
}

/**
 * The calls that lead to one of `changes`, however indirectly.
 * @param isFollowed Whether the callers of the member that makes a change count as making it.
 */
export function callsThatCause(
  changes: Change[],
  codebase: Codebase,
  places: Places,
  isFollowed: (change: Change) => boolean = () => true,
): Change[] {
  const followed = new Map<Member, Set<string>>();
  const queue = [...changes];
  for (const change of queue) {
    const { member: callee, place } = change;
    if (place.root === "new" || !isFollowed(change)) continue;
    const slots = followed.get(callee) ?? new Set();
    const isOfCollection = change.isOfCollection === true && place.path.length === 0;
    const slot = `${place.root} ${place.parameter} ${isOfCollection}`;
    if (slots.has(slot)) continue;
    followed.set(callee, slots.add(slot));
    for (const site of codebase.sitesOf(callee)) {
      if ((site.effect.kind !== "call" && site.effect.kind !== "reference") || site.effect.fillsCache) continue;
      const origin = originAt(site.effect, place);
      const there = origin && places.of(origin);
      if (there && !there.copies) queue.push({ ...site, place: there, callee, isOfCollection });
    }
  }
  return queue.slice(changes.length);
}

/** What a place inside a method is to one of its callers. */
export function originAt(call: Effect, { root, parameter }: Place): Origin | undefined {
  if (root === "this") return call.on;
  if (root === "parameter") return call.arguments?.find((each) => each.parameter === parameter)?.origin;
  return { root, through: [] };
}
