import type { ScriptAssembly } from "../../project/model.js";
import { usageError } from "../../shared/failure.js";
import { groupBy } from "../../shared/group-by.js";
import type { EditorJob, Target } from "../editor.js";
import { type MayHold, mayHoldIn } from "./name-clashes.js";
import { namesPattern } from "./names-pattern.js";

export interface LaunchPlan {
  /** The filter arguments of each launch. */
  launches: string[][];
  /** Names and patterns that no command line can hold. */
  tooLong: string[];
}

/** `name` is the whole of a name, or the text that a pattern begins with. */
interface Entry {
  target: Target;
  name: string;
}

/** Unity runs no `[Explicit]` test once a filter has an exclusion. This one excludes nothing, and needs no regex. */
const NO_EXPLICIT_TESTS = "!Playproof.NoExplicitTests";

/**
 * The room for filters. Windows allows 32,767 characters in all, and Linux 128 KiB for one argument; macOS allows at
 * least 256 KiB with the environment. Beside the executable's path, the project's appears three times.
 */
export function filterBudget(platform: NodeJS.Platform, executable: string, root: string): number {
  return platform === "win32" ? 32_000 - executable.length - 3 * root.length : 120_000;
}

/** The fewest launches that are sure to select exactly the job's targets, each within `budget` characters. */
export function planLaunches(job: EditorJob, assemblies: readonly ScriptAssembly[], budget: number): LaunchPlan {
  const plan: LaunchPlan = { launches: [], tooLong: [] };
  if (!job.targets) return { ...plan, launches: [[]] };
  const argumentsOf = (entries: Entry[]): string[] => filterArguments(entries, job.runsExplicit);
  const fits = (entries: Entry[]): boolean => Buffer.byteLength(argumentsOf(entries).join('" "')) <= budget;
  for (const entries of compatibleGroups(job.targets, job.runsExplicit, assemblies)) {
    const pieces = piecesOf(entries, 0, fits).filter((piece) => {
      if (fits(piece)) return true;
      plan.tooLong.push(piece[0]?.name ?? "");
      return false;
    });
    while (pieces.length > 0) {
      const count = largest(pieces.length, (count) => fits(pieces.slice(0, count).flat()));
      plan.launches.push(argumentsOf(pieces.splice(0, count).flat()));
    }
  }
  return plan;
}

function filterArguments(entries: Entry[], runsExplicit: boolean): string[] {
  const assemblies = new Set(entries.map(({ target }) => target.assembly));
  if (!runsExplicit) assemblies.add(NO_EXPLICIT_TESTS);
  // Unity takes a value that begins with a dash for a flag, and drops empty entries.
  const byAssembly = ["-assemblyNames", [...assemblies].join(";").replace(/^-/, ";-")];
  if (entries.every(({ target }) => target.kind === "assembly")) return byAssembly;
  const names = entries.filter(({ target }) => target.kind !== "pattern").map(({ name }) => name);
  const patterns = new Set(
    entries.flatMap(({ target }) => (target.kind === "pattern" ? [unsplittable(target.pattern)] : [])),
  );
  return [...byAssembly, "-testFilter", [...(names.length > 0 ? [namesPattern(names)] : []), ...patterns].join(";")];
}

/** Unity splits a filter at each semicolon, and half of a pattern can match every test. */
function unsplittable(pattern: string): string {
  return pattern.replace(/\\.|;/gs, (token) => (token.endsWith(";") ? "\\x3b" : token));
}

/**
 * Unity applies a launch's names to all of its assemblies. Two assemblies share a launch only when neither's names
 * can select a test of the other that was not asked for.
 */
function compatibleGroups(targets: Target[], runsExplicit: boolean, assemblies: readonly ScriptAssembly[]): Entry[][] {
  const parts = [...groupBy(targets, ({ assembly }) => assembly)].map(([assembly, own]) => {
    if (/^!|;/.test(assembly)) {
      throw usageError(`Unity's command line cannot name the assembly "${assembly}".`, "Rename it without ! and ;.");
    }
    const whole = own.find(({ kind }) => kind === "assembly");
    const entries = (whole ? [whole] : own).map((target) => ({ target, name: nameOf(target) }));
    let mayHold: MayHold | undefined;
    const keys = new Set(own.map(keyOf));
    const isDisturbedBy = ({ target, name }: Entry): boolean => {
      if (whole || target.kind === "assembly" || keys.has(keyOf(target))) return false;
      mayHold ??= mayHoldIn(assemblies.find((each) => each.name === assembly));
      return mayHold(name, target.kind === "name");
    };
    return { entries, isWhole: whole !== undefined, isDisturbedBy };
  });
  type Part = (typeof parts)[number];
  // Beside a name filter, a whole assembly's explicit tests would be skipped.
  const clash = (one: Part, other: Part): boolean =>
    (runsExplicit && one.isWhole !== other.isWhole) ||
    one.entries.some(other.isDisturbedBy) ||
    other.entries.some(one.isDisturbedBy);
  const groups: Part[][] = [];
  for (const part of parts) {
    const group = groups.find((members) => !members.some((member) => clash(part, member)));
    if (group) group.push(part);
    else groups.push([part]);
  }
  return groups.map((members) => members.flatMap(({ entries }) => entries));
}

function keyOf(target: Target): string {
  return target.kind === "pattern" ? `pattern ${target.pattern}` : `name ${nameOf(target)}`;
}

function nameOf(target: Target): string {
  // To the name filter, an assembly is the suite above its tests.
  if (target.kind === "assembly") return `${target.assembly}.dll`;
  return target.kind === "name" ? target.name : literalStart(target.pattern);
}

/** The text that every match of the pattern begins with. */
function literalStart(pattern: string): string {
  let outline = pattern.replace(/\\.|\[(?:\\.|[^\]])*\]/gs, "_");
  while (/\([^()]*\)/.test(outline)) outline = outline.replace(/\([^()]*\)/g, "_");
  if (outline.includes("|")) return "";
  const [, literal = ""] = /^\^((?:(?:[\w,]|\\[.+()[\]]|\\x[\da-f]{2}|\\u[\da-f]{4})(?![?*{]))*)/.exec(pattern) ?? [];
  return literal.replace(/\\(?:x(..)|u(....)|(.))/g, (_, byte, unit, sign) =>
    sign ? sign : String.fromCharCode(Number.parseInt(byte ?? unit, 16)),
  );
}

/** Splits at the dots of the names, no deeper than is needed. So a fixture that fits in one launch stays whole. */
function piecesOf(entries: Entry[], from: number, fits: (entries: Entry[]) => boolean): Entry[][] {
  if (entries.length === 1 || fits(entries)) return [entries];
  const branches = groupBy(entries, ({ name }) => name.slice(0, `${name}.`.indexOf(".", from) + 1).replace(/\.$/, ""));
  return [...branches].flatMap(([prefix, branch]) =>
    prefix ? piecesOf(branch, prefix.length + 1, fits) : branch.map((entry) => [entry]),
  );
}

/** The largest count from 1 to `limit` that is accepted, given that 1 is. */
function largest(limit: number, accepts: (count: number) => boolean): number {
  let [low, high] = [1, limit];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (accepts(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
