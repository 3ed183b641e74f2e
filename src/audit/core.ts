import { posix } from "node:path";
import { isForeignCode } from "../project/foreign-code.js";
import { groupBy } from "../shared/group-by.js";
import { nearest } from "../shared/nearest.js";
import type { Codebase } from "./code/codebase.js";
import type { Script } from "./code/model.js";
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
const MEANS_VIEWS = /(^|\/)UI\//i;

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
  const candidates = game.filter(({ path }) => !isForeignCode(path) && !MEANS_VIEWS.test(path));
  const shareWithout = (scripts: Script[], has: (script: Script) => boolean): number =>
    scripts.filter((script) => !has(script)).length / scripts.length;
  const declaresEngineObject = ({ types }: Script): boolean => types.some(({ name }) => codebase.isEngineObject(name));

  const folders = [...scriptsByFolder(candidates)];
  const engineless = candidates.filter(({ assembly }) => assembly.asmdef.noEngineReferences);
  const engineFree = (least: number) => folders.filter(([, scripts]) => shareWithout(scripts, usesEngine) >= least);
  const isTested = testedBy(codebase);
  // Weaker signs count only where there is no stronger one.
  const found =
    [
      [
        ...groupBy(engineless, ({ assembly }) => posix.dirname(assembly.file ?? "")),
        ...folders.filter(
          ([name, all]) => MEANS_SIMULATION.test(name) && shareWithout(all, declaresEngineObject) >= 0.5,
        ),
      ],
      engineFree(0.75).filter(([name]) => MAY_MEAN_SIMULATION.test(name)),
      engineFree(0.9).filter(([, scripts]) => scripts.length >= 5 && scripts.some(isTested)),
    ].find((signs) => signs.length > 0) ?? [];

  const names = new Set(found.map(([folder]) => folder));
  return {
    folders: [...names].filter((folder) => !foldersAbove(folder).some((above) => names.has(above))).sort(),
    inferred: true,
    scripts: new Set(found.flatMap(([, scripts]) => scripts)),
  };
}

/** Tests tell the game's own code from a library that was copied in. With no tests, all may be the game's. */
function testedBy({ scripts }: Codebase): (script: Script) => boolean {
  const used = new Set(scripts.flatMap(({ role, uses }) => (role === "test" ? uses.map(({ name }) => name) : [])));
  return ({ types }) => used.size === 0 || types.some(({ name }) => used.has(name));
}
