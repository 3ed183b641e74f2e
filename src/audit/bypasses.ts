import { altersValue, type Change, callsThatCause, originAt } from "./code/changes.js";
import type { Codebase, Member } from "./code/codebase.js";
import type { Place, Places } from "./code/places.js";
import type { Gateway } from "./gateway.js";

/** How far an object is followed back through callers, to see whether it was only just made. */
const MAX_CALLERS_DEEP = 8;

/** Finds the changes to a gateway's state that the game's other code makes. */
export class Bypasses {
  private readonly gatewayTypes: Set<string>;
  private readonly stateTypes: Set<string>;
  /** The gateway, the state and all that those call. */
  private readonly inside: Set<Member>;
  private readonly looseParameters = new Map<string, boolean>();

  constructor(
    private readonly gateway: Gateway,
    private readonly codebase: Codebase,
    private readonly places: Places,
  ) {
    this.gatewayTypes = new Set(gateway.types.flatMap((name) => [name, ...codebase.subtypesOf(name)]));
    this.stateTypes = this.heldTypes(gateway.state);
    this.inside = this.calledBy([...this.gatewayTypes, ...this.stateTypes].flatMap((name) => codebase.membersOf(name)));
  }

  /** @param changes All of the project's, those made through calls included. */
  among(changes: Change[]): Change[] {
    const toState = changes.filter((change) => altersValue(change) && this.touchesState(change));
    const isFollowed = (member: Member): boolean => this.inside.has(member) && !this.isGateway(member);
    const calls = callsThatCause(toState, this.codebase, this.places, isFollowed);
    return [...toState, ...calls].filter(({ member, effect, place }) => {
      if (member.type.script.role !== "game" || this.inside.has(member)) return false;
      return !this.isGateway(this.codebase.member(effect.passedTo ?? "")) && !this.isLoose(place, member, 0);
    });
  }

  private isGateway(member: Member | undefined): boolean {
    return member !== undefined && this.gatewayTypes.has(member.type.name);
  }

  private isState(member: Member | undefined): boolean {
    return member !== undefined && this.stateTypes.has(member.type.name);
  }

  private touchesState({ written, callee, place }: Change): boolean {
    if (this.isGateway(written ?? callee)) return false;
    if (written && this.isState(written)) return true;
    // A method that changes the state's own fields is found through those. One that sorts any list is not.
    const holder = place.path.at(-1);
    const isObjectOfOurs = this.codebase.types.has(holder?.holds[0] ?? "");
    return this.isState(holder) && !this.codebase.isEngineObject(holder?.holds[0] ?? "") && !(callee && isObjectOfOurs);
  }

  /** Whether the object is of the state's types, but not the game's: a draft, or a state that is being loaded. */
  private isLoose(place: Place, member: Member, depth: number): boolean {
    if (place.root === "new") return true;
    if (depth > MAX_CALLERS_DEEP || place.path.some((step) => this.isGateway(step))) return false;
    const entry = place.path.findIndex((step) => this.isState(step));
    const keeper = (entry < 0 ? place.path : place.path.slice(0, entry)).at(-1);
    if (keeper) return this.keepsOnlyDrafts(keeper);
    return place.root === "parameter" && this.isAlwaysGivenLoose(member, place, depth);
  }

  private keepsOnlyDrafts(field: Member): boolean {
    const [type = ""] = field.holds;
    if (!this.stateTypes.has(type) || this.gateway.state.includes(type)) return false;
    const assigned = this.codebase.sitesOf(field).flatMap(({ effect }) => effect.value ?? []);
    return [...assigned, ...(field.returns ? [field.returns] : [])].every(
      (value) => this.places.of(value).root === "new",
    );
  }

  private isAlwaysGivenLoose(method: Member, parameter: Place, depth: number): boolean {
    const key = `${method.id} ${parameter.parameter}`;
    const known = this.looseParameters.get(key);
    if (known !== undefined) return known;
    // A method that calls itself passes on what it was given.
    this.looseParameters.set(key, true);
    const callers = this.codebase.sitesOf(method).filter(({ member }) => member.type.script.role === "game");
    const isLoose =
      callers.length > 0 &&
      callers.every(({ member, effect }) => {
        const origin = originAt(effect, parameter);
        return origin !== undefined && this.isLoose(this.places.of(origin), member, depth + 1);
      });
    this.looseParameters.set(key, isLoose);
    return isLoose;
  }

  private heldTypes(roots: string[]): Set<string> {
    const found = new Set(roots);
    const isHeld = (name: string): boolean =>
      this.codebase.types.has(name) && !this.codebase.isEngineObject(name) && !this.gatewayTypes.has(name);
    const owners = new Set(roots);
    for (const name of owners) {
      const bases = this.codebase.types.get(name)?.[0]?.bases.filter(isHeld) ?? [];
      const fields = [name, ...bases].flatMap((each) => this.codebase.membersOf(each));
      const held = fields.filter(({ stores, isStatic }) => stores && !isStatic).flatMap(({ holds }) => holds);
      for (const each of [...held, ...this.codebase.subtypesOf(name)].filter(isHeld)) owners.add(each);
      // A base class is state too, and its other subclasses are not.
      for (const each of [name, ...bases]) found.add(each);
    }
    return found;
  }

  private calledBy(members: Member[]): Set<Member> {
    const found = new Set(members);
    for (const { effects } of found) {
      for (const { kind, target } of effects) {
        if (kind !== "call" && kind !== "reference") continue;
        // A view that the gateway tells of a change is not thereby part of the gateway.
        const called = this.codebase.implementationsOf(target);
        for (const each of called) if (!this.codebase.isEngineObject(each.type.name)) found.add(each);
      }
    }
    return found;
  }
}
