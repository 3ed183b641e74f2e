import type { PlayerBuild } from "../../project/player-builds.js";
import { groupBy } from "../../shared/group-by.js";
import { someOf } from "../../shared/wording.js";
import { holdsTests } from "../code/assemblies.js";
import type { Script, Use } from "../code/model.js";
import { Presence } from "../code/presence.js";
import type { Found, Rule } from "../rule.js";

/** The engine's own assemblies declare a type or two in these, so importing them does no harm. */
const ALSO_IN_PLAYERS = ["UnityEditor", "UnityEditor.Experimental", "UnityEditorInternal"];
const PACKAGE_EDITOR = /^(Unity|UnityEngine|TMPro|Cinemachine)\.(.*\.)?(Code)?Editor/;

interface Fault {
  use: Use;
  builds: PlayerBuild[];
  cause: string;
  isGuess?: boolean;
}

export const editorInPlayer: Rule = {
  name: "editor-in-player",
  finds: "Use of UnityEditor, or of code that only the Editor has, that will break a player build",
  check({ codebase }) {
    const presence = new Presence(codebase.scripts);
    return codebase.scripts
      .filter(({ assembly }) => !holdsTests(assembly))
      .flatMap((script) => faultsIn(script, presence).map((fault) => describe(fault, script)));
  },
};

function faultsIn({ inPlayers, assembly }: Script, presence: Presence): Fault[] {
  const all = inPlayers.flatMap(({ builds, reading }) =>
    reading.uses.flatMap((use): Fault[] => {
      const fault = faultOf(use, presence);
      const broken = fault ? builds.filter((build) => use.kind === "lost" || !presence.has(use.name, build)) : [];
      return fault && broken.length > 0 ? [{ use, builds: broken, ...fault }] : [];
    }),
  );
  const same = [...groupBy(all, ({ use }) => `${use.line} ${use.kind} ${use.name}`).values()];
  const faults = same.flatMap((group) =>
    group.slice(0, 1).map((first) => ({ ...first, builds: group.flatMap(({ builds }) => builds) })),
  );
  const explained = new Set(faults.flatMap(({ use }) => (use.kind === "lost" ? [] : use.line)));
  // What only some platforms lose is no matter of the Editor, and the game may not be built for those.
  const isLostToAll = ({ builds }: Fault): boolean =>
    assembly.ships && assembly.builds.every((build) => !build.isRelease || builds.includes(build));
  return faults.filter((fault) => fault.use.kind !== "lost" || (!explained.has(fault.use.line) && isLostToAll(fault)));
}

function faultOf({ kind, name }: Use, presence: Presence): Pick<Fault, "cause" | "isGuess"> | undefined {
  if (kind === "lost") return { cause: `${name} depends on code that only the Editor compiles` };
  if (kind === "import" && ALSO_IN_PLAYERS.includes(name)) return undefined;
  const home = presence.homeOf(name);
  // A plug-in or a package may share any other namespace with the project's Editor scripts.
  if (home && (!presence.isNamespace(name) || /Editor/.test(name))) {
    const place = home.assembly.ships ? `behind an #if in ${home.path}` : `in ${home.assembly.name}`;
    return { cause: `${name} is ${place}` };
  }
  if (kind === "member" || kind === "new") return undefined;
  if (/^UnityEditor(Internal)?\./.test(name)) return { cause: `${name} exists only in the Editor` };
  const isGuess = kind === "import" && PACKAGE_EDITOR.test(name);
  return isGuess ? { cause: `${name} seems to exist only in the Editor`, isGuess } : undefined;
}

function describe({ use, builds, cause, isGuess }: Fault, { path, assembly }: Script): Found {
  const counted = builds.some(({ isRelease }) => isRelease) ? builds.filter(({ isRelease }) => isRelease) : builds;
  const isRelease = counted[0]?.isRelease;
  const isEverywhere = counted.length === assembly.builds.filter((build) => build.isRelease === isRelease).length;
  const where = isEverywhere
    ? ""
    : ` for ${someOf(
        counted.map(({ platform }) => platform),
        6,
      )}`;
  return {
    severity: isGuess ? "warning" : "error",
    file: path,
    line: use.line,
    subject: use.name,
    message: `${cause}, so a ${isRelease ? "release" : "development"} build${where} does not compile.`,
    hint: "Put this code inside #if UNITY_EDITOR, or move it to an Editor assembly.",
  };
}
