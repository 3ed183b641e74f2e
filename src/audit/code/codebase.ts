import type { AssemblyFacts } from "../../headless/inspect.js";
import type { Survey } from "../../project/survey.js";
import { groupBy } from "../../shared/group-by.js";
import { assemblyOf } from "./assemblies.js";
import type { Assembly, Effect, Member, Script, Type } from "./model.js";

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
  /** A member has one declaration for each branch of an `#if` that declares it. */
  private readonly membersById: Map<string, Member[]>;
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
    this.membersById = groupBy(this.members, ({ id }) => id);
    const sites = this.members.flatMap((member) => member.effects.map((effect) => ({ member, effect })));
    this.sitesByTarget = groupBy(sites, ({ effect }) => effect.target);
    const overrides = this.members.flatMap((member) => member.overrides.map((id) => ({ id, member })));
    this.overriders = groupBy(overrides, ({ id }) => id);
  }

  member(id: string): Member | undefined {
    return this.membersById.get(id)?.[0];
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
    return [...(this.membersById.get(id) ?? []), ...(this.overriders.get(id) ?? []).map(({ member }) => member)];
  }

  /** Whether it is a MonoBehaviour, a ScriptableObject or the like, of the project's own. */
  isEngineObject(type: string): boolean {
    return this.types.get(type)?.[0]?.bases.includes("UnityEngine.Object") ?? false;
  }
}
