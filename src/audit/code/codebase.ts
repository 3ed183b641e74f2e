import type { AssemblyFacts } from "../../headless/inspect.js";
import { NUNIT } from "../../project/definitions.js";
import { isTestRunner } from "../../project/link.js";
import type { Definition, Survey } from "../../project/survey.js";
import type { AssemblyNode } from "../../shared/audit.js";
import { groupBy } from "../../shared/group-by.js";
import { isUnder } from "./names.js";

type FileFacts = AssemblyFacts["files"][number];
type TypeFacts = FileFacts["types"][number];
type MemberFacts = TypeFacts["members"][number];
export type Use = FileFacts["uses"][number];
export type Effect = MemberFacts["effects"][number];
export type Origin = Effect["on"];
export type DeclaredTest = AssemblyFacts["tests"][number];

export interface Assembly extends Definition {
  name: string;
  role: AssemblyNode["role"];
  /** Its asmdef, from the project's root. */
  file?: string;
  scripts: Script[];
  tests: DeclaredTest[];
}

export interface Script extends Pick<FileFacts, "path" | "uses" | "comments"> {
  assembly: Assembly;
  role: "game" | "editor" | "test";
  /** What a release build compiles of it. */
  releaseUses: Use[];
  types: Type[];
}

/** One declaration. A partial type has several. */
export interface Type extends Omit<TypeFacts, "members"> {
  script: Script;
  members: Member[];
}

export interface Member extends MemberFacts {
  type: Type;
}

/** Something that a member's code does. */
export interface Site {
  member: Member;
  effect: Effect;
}

/** The user's own code, as the compiler saw it. */
export class Codebase {
  readonly assemblies: Assembly[];
  readonly scripts: Script[];
  readonly members: Member[];
  readonly types: Map<string, Type[]>;
  private readonly scriptsByPath: Map<string, Script>;
  private readonly membersById: Map<string, Member>;
  private readonly sitesByTarget: Map<string, Site[]>;
  private readonly subtypes: Map<string, { name: string }[]>;
  private readonly overriders: Map<string, { member: Member }[]>;

  constructor(survey: Survey, facts: Map<string, AssemblyFacts>) {
    this.assemblies = survey.definitions.flatMap((definition) => {
      const found = facts.get(definition.assembly.name);
      const { definitionFile } = definition.assembly;
      return found ? [assemblyOf(definition, found, definitionFile && survey.files.name(definitionFile))] : [];
    });
    this.scripts = this.assemblies.flatMap(({ scripts }) => scripts);
    this.scriptsByPath = new Map(this.scripts.map((script) => [script.path, script]));
    const types = this.scripts.flatMap((script) => script.types);
    this.types = groupBy(types, ({ name }) => name);
    const inherits = types.flatMap(({ name, bases }) => bases.map((base) => ({ name, base })));
    this.subtypes = groupBy(inherits, ({ base }) => base);
    this.members = types.flatMap(({ members }) => members);
    this.membersById = new Map(this.members.map((member) => [member.id, member]));
    const sites = this.members.flatMap((member) => member.effects.map((effect) => ({ member, effect })));
    this.sitesByTarget = groupBy(sites, ({ effect }) => effect.target);
    const overrides = this.members.flatMap((member) => member.overrides.map((id) => ({ id, member })));
    this.overriders = groupBy(overrides, ({ id }) => id);
  }

  member(id: string): Member | undefined {
    return this.membersById.get(id);
  }

  membersOf(type: string): Member[] {
    return this.types.get(type)?.flatMap(({ members }) => members) ?? [];
  }

  subtypesOf(type: string): string[] {
    return this.subtypes.get(type)?.map(({ name }) => name) ?? [];
  }

  memberAt(file: string, line: number): Member | undefined {
    const members = this.scriptsByPath.get(file)?.types.flatMap((type) => type.members);
    return members?.findLast((member) => member.line <= line && line <= member.endLine);
  }

  /** Where the member is written, called or made a delegate, also through what it overrides. */
  sitesOf({ id, overrides }: Member): Site[] {
    return [id, ...overrides].flatMap((each) => this.sitesByTarget.get(each) ?? []);
  }

  /** The members whose code may run when this one is named. */
  implementationsOf(id: string): Member[] {
    const named = this.member(id);
    return [...(named ? [named] : []), ...(this.overriders.get(id) ?? []).map(({ member }) => member)];
  }

  /** Whether it is a MonoBehaviour, a ScriptableObject or the like, of the project's own. */
  isEngineObject(type: string): boolean {
    return this.types.get(type)?.[0]?.bases.includes("UnityEngine.Object") ?? false;
  }
}

export function isTestFramework(name: string): boolean {
  // The attributes and classes for coverage are part of the engine itself.
  if (/^UnityEngine\.TestTools\.(ExcludeFromCoverage|Cover)/.test(name)) return false;
  return isUnder(name, "NUnit") || name.startsWith("UnityEngine.TestTools.");
}

export function holdsTests({ role }: Assembly): boolean {
  return role === "edit-tests" || role === "play-tests";
}

function assemblyOf(definition: Definition, { files, tests }: AssemblyFacts, file: string | undefined): Assembly {
  const { name, editorOnly } = definition.assembly;
  const testFiles = new Set([...tests.map((test) => test.file), ...files.filter(asserts).map(({ path }) => path)]);
  const isForTests = file !== undefined && isTestAssembly(definition, testFiles.size / files.length);
  const role = isForTests ? (editorOnly ? "edit-tests" : "play-tests") : editorOnly ? "editor" : "game";
  const assembly: Assembly = { ...definition, name, role, file, tests, scripts: [] };
  assembly.scripts = files.map((facts) => {
    const isTest = isForTests || testFiles.has(facts.path);
    return scriptOf(facts, assembly, isTest ? "test" : editorOnly ? "editor" : "game");
  });
  return assembly;
}

function asserts({ uses }: FileFacts): boolean {
  return uses.some(({ kind, name }) => kind === "type" && isTestFramework(name));
}

/** A tool that runs tests references the framework too, so that alone does not tell. */
function isTestAssembly({ asmdef }: Definition, shareOfTests: number): boolean {
  if (asmdef.defineConstraints.includes("UNITY_INCLUDE_TESTS") || shareOfTests > 0.5) return true;
  const asksForFramework = asmdef.references.some(isTestRunner) || asmdef.precompiledReferences.includes(NUNIT);
  return /Tests?($|[^a-z])|(^|[^A-Za-z])tests?($|[^a-z])/.test(asmdef.name) && (shareOfTests > 0 || asksForFramework);
}

function scriptOf(facts: FileFacts, assembly: Assembly, role: Script["role"]): Script {
  const { path, uses, comments } = facts;
  const releaseUses = assembly.releaseDefines ? (facts.releaseUses ?? uses) : [];
  const script: Script = { path, uses, comments, releaseUses, assembly, role, types: [] };
  script.types = facts.types.map((declared) => {
    const type: Type = { ...declared, script, members: [] };
    type.members = declared.members.map((member) => ({ ...member, type }));
    return type;
  });
  return script;
}
