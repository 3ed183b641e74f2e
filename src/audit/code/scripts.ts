import { groupBy } from "../../shared/group-by.js";
import type { Assembly, FileFacts, Member, Reading, Script, Type, Use } from "./model.js";
import { isUnder } from "./names.js";

export function isTestFramework(name: string): boolean {
  // The attributes and classes for coverage are part of the engine itself.
  if (/^UnityEngine\.TestTools\.(ExcludeFromCoverage|Cover)/.test(name)) return false;
  return isUnder(name, "NUnit") || name.startsWith("UnityEngine.TestTools.");
}

export function asserts({ uses }: Reading): boolean {
  return uses.some(({ kind, name }) => kind === "type" && isTestFramework(name));
}

/** What any release build compiles of it. */
export function releaseUses({ inPlayers }: Script): Use[] {
  const released = inPlayers.filter(({ builds }) => builds.some(({ isRelease }) => isRelease));
  return union(released.map(({ reading }) => reading.uses));
}

/** @param isTest It is in a test assembly, or has tests. */
export function scriptOf({ path, editor, players }: FileFacts, assembly: Assembly, isTest: boolean): Script {
  const byReading = groupBy(
    assembly.builds,
    ({ name }) => players.find(({ builds }) => builds.includes(name))?.reading ?? editor,
  );
  const shipped = [...byReading.keys()];
  // Tests behind an #if do not make tests of the code around them.
  const hasGuardedTests =
    isTest && assembly.role === "game" && !shipped.some(asserts) && shipped.some(({ types }) => types.length > 0);
  const readings = hasGuardedTests ? shipped : [...new Set([editor, ...shipped])];
  const script: Script = {
    path,
    assembly,
    role: isTest && !hasGuardedTests ? "test" : assembly.assembly.editorOnly ? "editor" : "game",
    uses: union(readings.map(({ uses }) => uses)),
    comments: union(readings.map(({ comments }) => comments)),
    types: [],
    inEditor: editor,
    inPlayers: [...byReading].map(([reading, builds]) => ({ builds, reading })),
  };
  script.types = merged(
    readings.flatMap(({ types }) => types),
    ({ name }) => name,
  ).map((versions) => typeOf(versions, script));
  return script;
}

function typeOf(versions: Versions<Reading["types"][number]>, script: Script): Type {
  const type: Type = { ...versions[0], script, members: [] };
  type.members = merged(
    versions.flatMap(({ members }) => members),
    ({ id, line }) => `${id} ${line}`,
  ).map((all): Member => ({ ...all[0], effects: union(all.map(({ effects }) => effects)), type }));
  return type;
}

type Versions<Item> = [Item, ...Item[]];

function merged<Item>(items: Item[], keyOf: (item: Item) => string): Versions<Item>[] {
  return [...groupBy(items, keyOf).values()] as Versions<Item>[];
}

/** Readings of one file have most of their facts in common. */
function union<Fact extends { line: number }>(lists: Fact[][]): Fact[] {
  if (lists.length < 2) return lists[0] ?? [];
  return [...new Map(lists.flat().map((fact) => [JSON.stringify(fact), fact])).values()].sort(
    (a, b) => a.line - b.line,
  );
}
