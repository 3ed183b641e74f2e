import type { Codebase, Effect, Member, Origin, Site } from "./codebase.js";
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
}

const CHANGES_ITS_OWNER =
  /^((Try)?(Add|Remove|Insert|Push|Pop|Enqueue|Dequeue|Update|Take)\w*|GetOrAdd|Clear|Sort|Reverse|\w+With|Set(All|Value)?|set_Item|Next\w*)$/;
const HAS_MUTABLE_CONTENT = /^(System\.(Collections\.(?!Immutable)|Array\.|Random\.|Span\.)|Unity\.Collections\.)/;
const CHANGES_ITS_FIRST_ARGUMENT =
  /^System\.(Array\.(Sort|Reverse|Clear|Fill)|Collections\.Generic\.CollectionExtensions\.(TryAdd|Remove))$/;

/** Every assignment, and every call that changes a collection or draws from a `Random`. */
export function directChanges(codebase: Codebase, places: Places): Change[] {
  return codebase.members.flatMap((member) =>
    member.effects.flatMap((effect): Change[] => {
      const target = codebase.member(effect.target);
      if (effect.kind === "reference") return [];
      if (effect.kind !== "call") return [{ member, effect, place: places.of(effect.on), written: target }];
      const changed = target ? undefined : changedByLibrary(effect);
      const place = changed && places.of(changed);
      return place && !place.isCopy ? [{ member, effect, place }] : [];
    }),
  );
}

function changedByLibrary({ target, on, arguments: given = [] }: Effect): Origin | undefined {
  if (CHANGES_ITS_FIRST_ARGUMENT.test(target)) return given[0]?.origin;
  if (target === "System.Array.Copy") return given[1]?.origin;
  return HAS_MUTABLE_CONTENT.test(target) && CHANGES_ITS_OWNER.test(lastName(target)) ? on : undefined;
}

/** Filling a cache and listening to an event leave an object's meaning as it was. */
export function altersValue({ effect }: Change): boolean {
  return effect.kind === "assign" || effect.kind === "call";
}

/**
 * The calls that lead to one of `changes`, however indirectly.
 * @param isFollowed Whether the callers of a member count as making its changes.
 */
export function callsThatCause(
  changes: Change[],
  codebase: Codebase,
  places: Places,
  isFollowed: (member: Member) => boolean = () => true,
): Change[] {
  const followed = new Map<Member, Set<string>>();
  const queue = [...changes];
  for (const { member: callee, place } of queue) {
    if (place.root === "new" || !isFollowed(callee)) continue;
    const slots = followed.get(callee) ?? new Set();
    const slot = `${place.root} ${place.parameter}`;
    if (slots.has(slot)) continue;
    followed.set(callee, slots.add(slot));
    for (const site of codebase.sitesOf(callee)) {
      if (site.effect.kind !== "call" && site.effect.kind !== "reference") continue;
      const origin = originAt(site.effect, place);
      const there = origin && places.of(origin);
      if (there && !there.isCopy) queue.push({ ...site, place: there, callee });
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
