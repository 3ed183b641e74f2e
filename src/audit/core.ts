import { posix } from "node:path";
import { groupBy } from "../shared/group-by.js";
import { nearest } from "../shared/nearest.js";
import type { Codebase, Script } from "./code/codebase.js";
import { foldersAbove, liesIn } from "./code/names.js";
import { settingError } from "./config.js";

/** The simulation: the part of the game that should need no engine. */
export interface Core {
  folders: string[];
  inferred: boolean;
  scripts: Set<Script>;
}

const MEANS_SIMULATION = /(^|[/. _-])(Simulation|Sim|Domain|Rules|GameRules|GameLogic)$/i;
const MAY_MEAN_SIMULATION = /(^|[/. _-])(Core|Logic|Models?)$/i;
const NOT_THE_GAME = /(^|\/)(Plugins|Third[ _-]?Party|3rd[ _-]?Party|External|Vendor|Samples?|Examples?|UI)\//i;

export function findCore(configured: string[], codebase: Codebase, usesEngine: (script: Script) => boolean): Core {
  const game = codebase.scripts.filter(({ role }) => role === "game");
  if (configured.length === 0) return inferCore(game, codebase, usesEngine);
  const scripts = configured.flatMap((folder) => {
    const inside = game.filter(({ path }) => liesIn(path, folder));
    if (inside.length > 0) return inside;
    const meant = nearest(folder, scriptsByFolder(game).keys());
    const hint = meant ? `Did you mean "${meant}"?` : 'Name it from the project\'s root, such as "Assets/Simulation".';
    throw settingError("core", `"${folder}" holds none of the game's scripts.`, hint);
  });
  return { folders: configured, inferred: false, scripts: new Set(scripts) };
}

/** Each folder with all the scripts beneath it. */
export function scriptsByFolder(scripts: Script[]): Map<string, Script[]> {
  const pairs = scripts.flatMap((script) => foldersAbove(script.path).map((folder) => ({ folder, script })));
  const groups = groupBy(pairs, ({ folder }) => folder);
  return new Map([...groups].map(([folder, members]) => [folder, members.map(({ script }) => script)]));
}

function inferCore(game: Script[], codebase: Codebase, usesEngine: (script: Script) => boolean): Core {
  const candidates = game.filter(({ path }) => !NOT_THE_GAME.test(path));
  const shareWithout = (scripts: Script[], has: (script: Script) => boolean): number =>
    scripts.filter((script) => !has(script)).length / scripts.length;
  const declaresEngineObject = ({ types }: Script): boolean => types.some(({ name }) => codebase.isEngineObject(name));

  const folders = [...scriptsByFolder(candidates)];
  const engineless = candidates.filter(({ assembly }) => assembly.asmdef.noEngineReferences);
  const byIntent = [
    ...groupBy(engineless, ({ assembly }) => posix.dirname(assembly.file ?? "")),
    ...folders.filter(([folder, scripts]) =>
      MEANS_SIMULATION.test(folder)
        ? shareWithout(scripts, declaresEngineObject) >= 0.5
        : MAY_MEAN_SIMULATION.test(folder) && shareWithout(scripts, usesEngine) >= 0.5,
    ),
  ];
  const found =
    byIntent.length > 0
      ? byIntent
      : folders.filter(([, scripts]) => scripts.length >= 5 && shareWithout(scripts, usesEngine) >= 0.9);

  const names = new Set(found.map(([folder]) => folder));
  return {
    folders: [...names].filter((folder) => !foldersAbove(folder).some((above) => names.has(above))).sort(),
    inferred: true,
    scripts: new Set(found.flatMap(([, scripts]) => scripts)),
  };
}
