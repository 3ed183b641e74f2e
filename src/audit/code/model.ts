import type { AssemblyFacts } from "../../headless/inspect.js";
import type { PlayerBuild } from "../../project/player-builds.js";
import type { Definition } from "../../project/survey.js";
import type { AssemblyNode } from "../../shared/audit.js";

export type FileFacts = AssemblyFacts["files"][number];
export type Reading = FileFacts["editor"];
type TypeFacts = Reading["types"][number];
type MemberFacts = TypeFacts["members"][number];
export type Use = Reading["uses"][number];
export type Effect = MemberFacts["effects"][number];
export type Origin = Effect["on"];
export type DeclaredTest = AssemblyFacts["tests"][number];

export interface Assembly extends Definition {
  name: string;
  role: AssemblyNode["role"];
  /** Its asmdef, from the project's root. */
  file?: string;
  /** A release player has it. */
  ships: boolean;
  scripts: Script[];
  tests: DeclaredTest[];
}

/** Its uses, types and comments are those of all builds together, the Editor included. */
export interface Script extends Pick<Reading, "uses" | "comments"> {
  path: string;
  assembly: Assembly;
  role: "game" | "editor" | "test";
  types: Type[];
  inEditor: Reading;
  /** Each of the assembly's builds is in one of these. */
  inPlayers: { builds: PlayerBuild[]; reading: Reading }[];
}

/** One declaration. A partial type has several. */
export interface Type extends Omit<TypeFacts, "members"> {
  script: Script;
  members: Member[];
}

export interface Member extends MemberFacts {
  type: Type;
}
