import { altersValue, type Change, callsThatCause, originAt } from "./code/changes.js";
import type { Codebase } from "./code/codebase.js";
import type { Member, Origin } from "./code/model.js";
import type { Place, Places } from "./code/places.js";
import type { Core } from "./core.js";
import type { Gateway } from "./gateway.js";

/** How far an object is followed back through callers, to see whether it was only just made. */
const MAX_CALLERS_DEEP = 8;

const OBSERVES = /(Listener|Observer|Subscriber|Presenter|View)$/;

/** Finds the changes to a gateway's state that the game's other code makes. */
export class Bypasses {
  private readonly gatewayTypes: Set<string>;
  private readonly stateTypes: Set<string>;
  /** The gateway, the state and all that those call. */
  private readonly inside: Set<Member>;
  private readonly looseParameters = new Map<string, boolean>();
  private readonly aliases = new Map<Member, boolean>();

  constructor(
    private readonly gateway: Gateway,
    private readonly codebase: Codebase,
    private readonly places: Places,
    private readonly core: Core,
  ) {
    this.gatewayTypes = new Set(gateway.types.flatMap((name) => [name, ...codebase.subtypesOf(name)]));
    this.stateTypes = this.heldTypes(gateway.state);
    this.inside = this.calledBy([...this.gatewayTypes, ...this.stateTypes].flatMap((name) => codebase.membersOf(name)));
  }

  /** @param changes All of the project's, those made through calls included. */
  among(changes: Change[]): Change[] {
    const toState = changes.filter((change) => altersValue(change) && this.touchesState(change));
    const isFollowed = (change: Change): boolean =>
      this.inside.has(change.member) && !this.isGateway(change.member) && !this.isOfSibling(change);
    const calls = callsThatCause(toState, this.codebase, this.places, isFollowed);
    return [...toState, ...calls].filter((change) => {
      const { member, effect, place } = change;
      if (member.type.script.role !== "game" || this.inside.has(member) || this.isOfSibling(change)) return false;
      return !this.isGateway(this.codebase.member(effect.passedTo ?? "")) && !this.isLoose(place, member, 0);
    });
  }

  private isGateway(member: Member | undefined): boolean {
    return member !== undefined && this.gatewayTypes.has(member.type.name);
  }

  private isState(member: Member | undefined): boolean {
    return member !== undefined && this.stateTypes.has(member.type.name);
  }

  /** A call that changes the state's own fields is found through those. One that shuffles any list is found here. */
  private touchesState({ written, callee, place, isOfCollection }: Change): boolean {
    if (this.isGateway(written ?? callee) || (callee && !isOfCollection)) return false;
    if (this.isState(written)) return true;
    const holder = place.path.at(-1);
    const [held = ""] = holder?.holds ?? [];
    if (!holder || this.codebase.isEngineObject(written?.type.name ?? held)) return false;
    return this.isState(holder) || (isOfCollection === true && (this.stateTypes.has(held) || this.isAlias(holder)));
  }

  /** Whether the object only shares a base class with the state, and what changes is what it inherits. */
  private isOfSibling({ member, place, written, callee, isOfCollection }: Change): boolean {
    const steps = isOfCollection ? place.path : [...place.path, written ?? callee];
    const [inherited, holder] = [steps.at(-1), steps.at(-2)];
    const owners = holder?.holds ?? (place.root === "this" ? [member.type.name] : []);
    if (!inherited || !this.isState(inherited) || owners.some((name) => this.stateTypes.has(name))) return false;
    return owners.some((name) => this.codebase.types.get(name)?.[0]?.bases.includes(inherited.type.name));
  }

  /** Whether a field of the game's other code is ever given one of the state's own collections. */
  private isAlias(field: Member): boolean {
    if (!this.aliases.has(field)) {
      this.aliases.set(field, false);
      const isShared = this.codebase
        .sitesOf(field)
        .some(({ member, effect }) => this.leadsIntoState(effect.value, member, 0));
      this.aliases.set(field, isShared);
    }
    return this.aliases.get(field) === true;
  }

  private leadsIntoState(value: Origin | undefined, member: Member, depth: number): boolean {
    const place = value && this.places.of(value);
    if (!place || place.copies || depth > MAX_CALLERS_DEEP || member.type.script.role !== "game") return false;
    const holder = place.path.at(-1);
    if (holder) return this.isState(holder) ? !this.isLoose(place, member, 0) : this.isAlias(holder);
    const callers = place.root === "parameter" ? this.codebase.sitesOf(member) : [];
    return callers.some(
      (site) => site.member !== member && this.leadsIntoState(originAt(site.effect, place), site.member, depth + 1),
    );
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
    if (!this.stateTypes.has(type)) return false;
    const assigned = this.codebase.sitesOf(field).flatMap(({ effect }) => effect.value ?? []);
    const values = [...assigned, ...(field.returns ? [field.returns] : [])];
    // A whole new state is made for the gateway, unless it is a copy that the state makes of itself.
    const isCopy = ({ through }: Origin): boolean => {
      const maker = this.codebase.member(through.at(-1) ?? "");
      return this.isState(maker) && !maker?.isStatic;
    };
    if (this.gateway.state.includes(type) && !(values.length > 0 && values.every(isCopy))) return false;
    return values.every((value) => this.places.of(value).root === "new");
  }

  private isAlwaysGivenLoose(method: Member, parameter: Place, depth: number): boolean {
    const key = `${method.id} ${parameter.parameter}`;
    const known = this.looseParameters.get(key);
    if (known !== undefined) return known;
    // A method that calls itself passes on what it was given.
    this.looseParameters.set(key, true);
    const callers = this.codebase.sitesOf(method).filter(({ member }) => member.type.script.role === "game");
    // A rule that nothing calls yet is waiting for the gateway.
    const isLoose =
      (callers.length > 0 || this.core.scripts.has(method.type.script)) &&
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
        for (const each of this.codebase.implementationsOf(target)) if (!this.isView(each)) found.add(each);
      }
    }
    return found;
  }

  /** A view that the gateway tells of a change is not thereby part of the gateway, as a command that it runs is. */
  private isView({ type: { name, bases, script } }: Member): boolean {
    if (this.codebase.isEngineObject(name)) return true;
    return !this.core.scripts.has(script) && [name, ...bases].some((each) => OBSERVES.test(each));
  }
}
