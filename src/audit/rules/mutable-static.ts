import { groupBy } from "../../shared/group-by.js";
import { locationOf } from "../../shared/wording.js";
import type { Change } from "../code/changes.js";
import type { Codebase } from "../code/codebase.js";
import type { Member } from "../code/model.js";
import { labelOf, lastName } from "../code/names.js";
import type { Found, Rule } from "../rule.js";

const ON_EACH_PLAY = ["RuntimeInitializeOnLoadMethod", "InitializeOnEnterPlayMode"];
const AROUND_TESTS = /^(Unity|OneTime)?(SetUp|TearDown)$/;
const ON_ENTERING = /^(Awake|OnEnable|Start)$/;
const ON_LEAVING = /^(OnDestroy|OnDisable|OnApplicationQuit)$/;

/** A reset is the method itself or a helper of it. What lies deeper is the game starting. */
const RESET_DEPTH = 2;

export const mutableStatic: Rule = {
  name: "mutable-static",
  finds: "Static state that leaks between tests, or between plays with domain reload off",
  check({ codebase, changes }) {
    const resetting = (isStart: (member: Member) => boolean) => withHelpers(codebase.members.filter(isStart), codebase);
    const behaviours = (when: RegExp) =>
      resetting(({ name, type }) => when.test(name) && codebase.isEngineObject(type.name));
    const [entering, leaving] = [behaviours(ON_ENTERING), behaviours(ON_LEAVING)];
    const forPlays = resetting(({ attributes }) => attributes.some((each) => ON_EACH_PLAY.includes(each)));
    const forTests = resetting(({ attributes }) => attributes.some((each) => AROUND_TESTS.test(each)));

    return [...groupBy(changes, staticOf)].flatMap(([field, all]): Found[] => {
      if (!field || field.type.script.role === "editor" || isResetByUnity(field)) return [];
      const later = all.filter(({ member }) => member.type.script.role !== "editor" && !initialises(member, codebase));
      const leaks = withoutHarmless(later, field);
      const inGame = leaks.find(
        ({ member }) => member.type.script.role === "game" && !isOnlyForTests(member, codebase),
      );
      const first = inGame ?? leaks.find(({ member }) => !forTests.has(member));
      const isResetIn = (members: Set<Member>): boolean =>
        later.some((change) => members.has(change.member) && resets(change, field));
      const joined = new Set(later.filter(({ member }) => entering.has(member)).map(({ member }) => member.type.name));
      const isUndone = later.some((change) => leaving.has(change.member) && undoes(change, field, joined));
      if (!first || isUndone || isResetIn(forPlays) || (!inGame && isResetIn(forTests))) return [];
      return [describe(field, first, inGame !== undefined)];
    });
  },
};

/** The static whose value, or whose object, is changed. */
function staticOf({ written, place }: Change): Member | undefined {
  if (written?.isStatic) return written.stores ? written : undefined;
  return place.root === "static" && place.path[0]?.isStatic ? place.path[0] : undefined;
}

function isResetByUnity({ attributes, type }: Member): boolean {
  return [...attributes, ...type.attributes].includes("AutoStaticsCleanup");
}

function withHelpers(members: Member[], codebase: Codebase): Set<Member> {
  const found = new Set(members);
  for (let depth = 0; depth < RESET_DEPTH; depth++) {
    const calls = [...found].flatMap(({ effects }) => effects.filter(({ kind }) => kind === "call"));
    for (const helper of calls.flatMap(({ target }) => codebase.member(target) ?? [])) found.add(helper);
  }
  return found;
}

/** Whether it runs only while its type is initialised. */
function initialises(member: Member, codebase: Codebase, depth = 0): boolean {
  if (member.isStatic && (member.kind === "constructor" || member.stores)) return true;
  if (!member.isPrivate || depth > RESET_DEPTH) return false;
  const callers = codebase.sitesOf(member);
  return callers.length > 0 && callers.every((site) => initialises(site.member, codebase, depth + 1));
}

function isOnlyForTests(member: Member, codebase: Codebase): boolean {
  const callers = codebase.sitesOf(member);
  return callers.length > 0 && callers.every((site) => site.member.type.script.role === "test");
}

function resets({ written, effect }: Change, field: Member): boolean {
  const isAssigned = written === field && (effect.kind === "assign" || effect.kind === "reset");
  return isAssigned || /\.(Clear|Reset)\w*(\(.*)?$/.test(effect.target);
}

/**
 * On leaving, only the first value is a reset: `isQuitting = true` is the leak itself.
 * @param joined The types that change the static when they start, and so may take that back.
 */
function undoes(change: Change, field: Member, joined: Set<string>): boolean {
  const { member, effect } = change;
  const takesBack = effect.kind === "update" || /\.(Remove|Unregister)\w*(\(.*)?$/.test(effect.target);
  return takesBack ? joined.has(member.type.name) : effect.kind !== "assign" && resets(change, field);
}

/** Leaves out caches, scratch buffers, and subscriptions that are ended. */
function withoutHarmless(changes: Change[], field: Member): Change[] {
  const leaving = new Set(
    changes.filter(({ effect }) => effect.kind === "unsubscribe").map(({ member }) => member.type.name),
  );
  const lasting = changes.filter(({ effect }) => !effect.fillsCache);
  return [...groupBy(lasting, ({ member }) => member)].flatMap(([member, own]) => {
    const [first] = own.toSorted((a, b) => a.effect.line - b.effect.line);
    if (lastName(first?.effect.target ?? "") === "Clear" && (field.isPrivate || own.length === 1)) return [];
    return own.filter(
      ({ effect: { kind } }) => kind !== "unsubscribe" && (kind !== "subscribe" || !leaving.has(member.type.name)),
    );
  });
}

function describe(field: Member, { member, effect }: Change, isInGame: boolean): Found {
  const where = `${labelOf(member)} (${locationOf({ file: member.type.script.path, line: effect.line })})`;
  const deed = effect.kind === "subscribe" ? "subscribes to it and never leaves" : "changes it";
  return {
    severity: "warning",
    file: field.type.script.path,
    line: field.line,
    subject: field.id,
    message: `${labelOf(field)} is static, and nothing resets it ${isInGame ? "for the next play" : "for the next test"}. ${where} ${deed}.`,
    hint: isInGame
      ? "Keep it in an object that each game makes anew, or reset it in a [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)] method that your tests call too."
      : "Reset it in [SetUp] or [TearDown].",
  };
}
