import type { Codebase, Script, Use } from "../code/codebase.js";
import type { Found, Rule } from "../rule.js";

/** The engine's own assemblies declare a type or two in these, so importing them does no harm. */
const ALSO_IN_PLAYERS = ["UnityEditor", "UnityEditor.Experimental", "UnityEditorInternal"];

const isEditorName = (name: string): boolean => /^UnityEditor(Internal)?\./.test(name);

export const editorInPlayer: Rule = {
  name: "editor-in-player",
  finds: "Use of UnityEditor, or of an Editor assembly, that will break a player build",
  check({ codebase }) {
    const inPlayers = new Set(codebase.scripts.flatMap(namespacesInPlayers));
    const editorOnlyHome = (name: string): string | undefined => homeOutsidePlayers(name, codebase);

    const faultOf = ({ kind, name }: Use): string | undefined => {
      if (kind === "member" || kind === "new") return undefined;
      const home = editorOnlyHome(name);
      if (home) return `${name} is in ${home}, which no release player has`;
      if (codebase.types.has(name) || !isEditorName(name)) return undefined;
      if (kind === "import" && (ALSO_IN_PLAYERS.includes(name) || inPlayers.has(name))) return undefined;
      return `${name} exists only in the Editor`;
    };
    return codebase.scripts
      .filter(({ role }) => role === "game")
      .flatMap(({ path, releaseUses }) =>
        releaseUses.flatMap((use): Found[] => {
          const fault = faultOf(use);
          if (!fault) return [];
          const message = `${fault}, so a player build does not compile.`;
          const hint = "Put this code inside #if UNITY_EDITOR, or move it to an Editor assembly.";
          return [{ severity: "error", file: path, line: use.line, subject: use.name, message, hint }];
        }),
      );
  },
};

function namespacesInPlayers({ assembly, types }: Script): string[] {
  const names = assembly.releaseDefines ? types.map(({ name }) => name).filter(isEditorName) : [];
  return names.flatMap((name) => name.split(".").map((_, index, parts) => parts.slice(0, index).join(".")));
}

/** The assembly of one of the project's types, if no release player has it. */
function homeOutsidePlayers(type: string, codebase: Codebase): string | undefined {
  const homes = codebase.types.get(type)?.map(({ script }) => script.assembly) ?? [];
  return homes.some(({ releaseDefines }) => releaseDefines) ? undefined : homes[0]?.name;
}
