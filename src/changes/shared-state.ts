import { groupBy } from "../shared/group-by.js";
import type { Script, ScriptGraph } from "./graph.js";
import { Mutability } from "./mutability.js";
import { outsideStates } from "./outside-state.js";
import type { MemberFacts } from "./script-facts.js";

/** Something that outlasts a test. One that runs a writer can change the verdict of one that runs a reader. */
export interface SharedState {
  name: string;
  readers: MemberFacts[];
  writers: MemberFacts[];
}

const FIND_BY_TYPE = [
  "FindObjectOfType",
  "FindObjectsOfType",
  "FindObjectsOfTypeAll",
  "FindObjectsByType",
  "FindAnyObjectByType",
  "FindFirstObjectByType",
];
/** Unity's types that a search may find, beside the project's own. */
const SCENE_TYPE =
  /^(GameObject|MonoBehaviour|ScriptableObject|Camera|Canvas|Light|EventSystem|Audio(Source|Listener))$/;

/** Whoever assigns one of these changes how every later test formats and parses. */
const CULTURES = ["CurrentCulture", "DefaultThreadCurrentCulture"];
/** A static of such a type only remembers what any test would have looked up. */
const LOOKED_UP = /^(Assembly|Type|(Method|Field|Property|Constructor)Info|Regex)$/;

export function findSharedState(graph: ScriptGraph): SharedState[] {
  const members = graph.scripts.flatMap((script) => script.members);
  const mentioning = (names: string[], among = members): MemberFacts[] =>
    among.filter(({ mentions }) => names.some((name) => mentions.includes(name)));
  const using = (use: string): MemberFacts[] => members.filter(({ outside }) => outside.includes(use));
  const lines = linesOfDescent(graph);
  const mutability = new Mutability(graph, lines);
  const finders = mentioning(FIND_BY_TYPE);
  const creators =
    finders.length > 0 ? [...mentioning(["AddComponent", "CreateInstance"]), ...using("writes scene")] : [];
  const sought = new Set(
    finders.flatMap(({ mentions }) => mentions.filter((name) => lines.has(name) || SCENE_TYPE.test(name))),
  );
  const states = [
    ...graph.scripts.flatMap((holder) => staticsOf(holder, graph, mutability)),
    ...outsideStates.map((name) => ({ name, readers: using(`reads ${name}`), writers: using(`writes ${name}`) })),
    ...[...sought].map((type) => ({
      name: `${type} in the scene`,
      readers: mentioning([type], finders),
      writers: creators.filter(({ mentions }) => mentions.some((name) => name === type || lines.get(name)?.has(type))),
    })),
    {
      name: "the culture",
      readers: members,
      writers: members.filter(({ assigns }) => CULTURES.some((name) => assigns.includes(name))),
    },
  ];
  return states.filter(({ readers, writers }) => readers.length > 0 && writers.length > 0);
}

function staticsOf(holder: Script, graph: ScriptGraph, mutability: Mutability): SharedState[] {
  const statics = holder.members.filter(({ isStatic }) => isStatic);
  const stored = statics.filter(({ isStorage, type }) => isStorage && !type.every((name) => LOOKED_UP.test(name)));
  if (stored.length === 0) return [];
  // Its own initialisers and static constructor do the same in every run.
  const isPreparing = ({ name, owner, isStatic, isStorage }: MemberFacts) => isStatic && (isStorage || name === owner);
  const namers = [...namersOf(holder, graph)];
  const stateOf = ({ name, owner, type, isPrivate, isAssignable }: MemberFacts): SharedState => {
    const isOwn = (script: Script) => script.types.some((each) => each.name === owner);
    const users = (scripts: Script[]) =>
      scripts.flatMap(({ members }) => members.filter((member) => member.owner !== owner || !isPreparing(member)));
    const near = users(isPrivate ? namers.filter(isOwn) : namers);
    const naming = near.filter(({ mentions }) => mentions.includes(name));
    const readers = naming.filter(({ onlyAssigns }) => !onlyAssigns.includes(name));
    const kind = mutability.of(type);
    const writers = naming.filter(
      ({ assigns, exposes }) =>
        kind === "mutable" || (isAssignable && assigns.includes(name)) || (kind === "table" && exposes.includes(name)),
    );
    return { name, readers, writers };
  };
  return joinAliases(stored, statics.filter(isPreparing), mutability).map((group) => {
    const parts = group.map(stateOf);
    const name = parts.map((part) => part.name).join(", ");
    return { name, readers: parts.flatMap(({ readers }) => readers), writers: parts.flatMap(({ writers }) => writers) };
  });
}

/** Statics that an initialiser may have given one object, as in `Same = All`, are one state. */
function joinAliases(stored: MemberFacts[], preparers: MemberFacts[], mutability: Mutability): MemberFacts[][] {
  let groups = stored.map((each) => [each]);
  for (const preparer of preparers) {
    const isLinked = (field: MemberFacts) => {
      const kind = mutability.of(field.type);
      const named = kind === "mutable" ? preparer.mentions : kind === "table" ? preparer.exposes : [];
      // A view cannot be changed, but it shows the changes of what it views.
      const isTarget = field === preparer || (!preparer.isStorage && preparer.assigns.includes(field.name));
      return isTarget || named.includes(field.name);
    };
    const linked = groups.filter((group) => group.some(isLinked));
    if (linked.length > 1) groups = [...groups.filter((group) => !linked.includes(group)), linked.flat()];
  }
  return groups;
}

/** For each type, by its bare name: itself and its bases at any depth. */
function linesOfDescent(graph: ScriptGraph): Map<string, Set<string>> {
  const byName = groupBy(
    graph.scripts.flatMap(({ types }) => types),
    ({ name }) => name,
  );
  return new Map(
    [...byName.keys()].map((name) => {
      const line = new Set([name]);
      for (const each of line) for (const { bases } of byName.get(each) ?? []) for (const base of bases) line.add(base);
      return [name, line];
    }),
  );
}

/** The scripts that name a class, or one that inherits its statics. */
function namersOf(holder: Script, graph: ScriptGraph): Set<Script> {
  const names = new Set(holder.declares);
  const namers = new Set([holder]);
  for (const name of names) {
    for (const script of graph.mentioning(name)) {
      namers.add(script);
      if (script.bases.includes(name)) for (const derived of script.declares) names.add(derived);
    }
  }
  return namers;
}
