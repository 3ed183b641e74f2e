import { groupBy } from "../shared/group-by.js";
import { nearest } from "../shared/nearest.js";
import { someOf } from "../shared/wording.js";
import { altersValue, type Change } from "./code/changes.js";
import type { Codebase } from "./code/codebase.js";
import type { Member, Type } from "./code/model.js";
import { lastName } from "./code/names.js";
import { type AuditConfig, settingError } from "./config.js";
import type { Core } from "./core.js";

/** The types that may change the game's state, and the roots of that state, by their full names. */
export interface Gateway {
  types: string[];
  state: string[];
  inferred: boolean;
}

/** A class, the class of an object that it holds, and how many of its visible methods change that object. */
interface Holding {
  holder: string;
  held: string;
  methods: number;
}

/** The configured gateway, with what the config leaves open inferred. Undefined when nothing looks like one. */
export function findGateway(
  config: AuditConfig,
  codebase: Codebase,
  changes: Change[],
  core: Core,
): Gateway | undefined {
  const named = config.gateway.map((name) => resolveType("gateway", name, codebase));
  const state = config.state.map((name) => resolveType("state", name, codebase));
  if (holdsAny(state, named, codebase) && !holdsAny(named, state, codebase)) {
    throw settingError("gateway", "The state holds the gateway, and not the reverse.", "Swap gateway and state.");
  }
  if (named.length > 0 && state.length > 0) return { types: named, state, inferred: false };

  const holdings = findHoldings(codebase, changes).filter(({ held }) => state.length === 0 || state.includes(held));
  const likely = named.length > 0 ? holdings : likeliestFirst(holdings, codebase, core, state.length > 0);
  const types = named.length > 0 ? named : likely.slice(0, 1).map(({ holder }) => holder);
  const own = likely.filter(({ holder }) => types.includes(holder));
  const most = Math.max(...own.map(({ methods }) => methods));
  const held = [...new Set(own.filter(({ methods }) => methods * 3 >= most).map((each) => each.held))];
  if (held.length > 0) return { types, state: state.length > 0 ? state : held, inferred: named.length === 0 };
  if (named.length > 0) {
    throw settingError("state", "The gateway holds no object that it changes.", "Name the state's type here.");
  }
  if (state.length === 0) return undefined;
  throw settingError("gateway", "No class holds that state and changes it.", "Name the gateway's type here.");
}

function holdsAny(owners: string[], types: string[], codebase: Codebase): boolean {
  const members = owners.flatMap((name) => codebase.membersOf(name));
  return members.some(({ isStatic, holds }) => !isStatic && holds.some((name) => types.includes(name)));
}

function resolveType(setting: "gateway" | "state", written: string, codebase: Codebase): string {
  const name = written.replaceAll("+", ".").replace(/<.*>$/, "");
  if (codebase.types.has(name)) return name;
  const all = [...codebase.types.keys()];
  const [only, ...others] = all.filter((each) => each.endsWith(`.${name}`));
  if (only && others.length === 0) return only;
  if (only) throw settingError(setting, `"${written}" may mean ${someOf([only, ...others])}.`, "Give the full name.");
  const meant = nearest(lastName(name), all.map(lastName));
  const hint = meant ? `Did you mean "${meant}"?` : "Name one of the game's classes.";
  throw settingError(setting, `The project has no type "${written}".`, hint);
}

export function liesInCore(type: string, codebase: Codebase, core: Core): boolean {
  return codebase.types.get(type)?.some(({ script }) => core.scripts.has(script)) ?? false;
}

/** Any cache holds an object and changes it, and a screen does so to the simulation. More signs are needed. */
function likeliestFirst(holdings: Holding[], codebase: Codebase, core: Core, isStateKnown: boolean): Holding[] {
  const isInCore = (type: string): boolean => liesInCore(type, codebase, core);
  const isNamedAsState = (type: string): boolean => isStateKnown || /(State|World|Game|Model)$/.test(type);
  const weight = ({ holder, held, methods }: Holding): number => {
    const signs = [isInCore(holder), isNamedAsState(held), !codebase.isEngineObject(holder)];
    return methods * 3 ** signs.filter(Boolean).length;
  };
  const isLikely = ({ holder, held, methods }: Holding): boolean =>
    isStateKnown || (isInCore(holder) ? isNamedAsState(held) || methods >= 2 : isNamedAsState(held) && methods >= 3);
  return holdings.filter(isLikely).sort((a, b) => weight(b) - weight(a));
}

function findHoldings(codebase: Codebase, changes: Change[]): Holding[] {
  const isPlainClass = (type?: Type): type is Type =>
    type?.kind === "class" && type.script.role === "game" && !codebase.isEngineObject(type.name);
  const seen = new Set<string>();
  const queue: { member: Member; held: string }[] = [];
  const add = (member: Member, held: string): void => {
    const key = `${member.id} ${held}`;
    if (!seen.has(key) && seen.add(key)) queue.push({ member, held });
  };

  for (const { member, place } of changes.filter(altersValue)) {
    const [field] = place.path;
    const held = codebase.types.get(field?.holds[0] ?? "")?.[0];
    const isOwn = field?.type.name === member.type.name && (place.root === "this" || place.root === "static");
    if (isOwn && isPlainClass(held) && held.name !== member.type.name) add(member, held.name);
  }
  for (const { member, held } of queue) {
    for (const site of codebase.sitesOf(member)) if (site.member.type.name === member.type.name) add(site.member, held);
  }
  const visible = queue.filter(
    ({ member }) => member.kind === "method" && !member.isPrivate && member.type.script.role === "game",
  );
  return [...groupBy(visible, ({ member }) => member.type.name)].flatMap(([holder, entries]) =>
    [...groupBy(entries, ({ held }) => held)].map(([held, methods]) => ({ holder, held, methods: methods.length })),
  );
}
