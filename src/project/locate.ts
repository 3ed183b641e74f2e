import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { orUndefined } from "../shared/or-undefined.js";
import { PlayproofError } from "../shared/problem.js";
import { configFile } from "./config.js";
import { inAnyCase, isFolder, ProjectFiles, parseJsonObject } from "./files.js";
import type { UnityProject } from "./model.js";

/** The project that holds `path`, or else the package that does. */
export function locate(path: string): Pick<UnityProject, "root" | "kind"> {
  const given = resolve(path);
  if (!existsSync(given)) throw notAProject(`${given} does not exist.`, "Give the path of a Unity project's folder.");
  // As given first: a package that is linked into a project belongs to that project.
  const folders = [...withAncestors(given), ...withAncestors(realpathSync(given))];
  const project = folders.find(isProject);
  if (project) return { root: realpathSync(project), kind: "project" };
  const bare = folders.find(isPackage);
  if (bare) return { root: realpathSync(bare), kind: "package" };

  if (folders.some(holdsConfig)) {
    const message = `${given} is in a game that is not Unity's, and this command is only for Unity projects.`;
    throw notAProject(message, "Use playproof smoke or playproof game there.");
  }
  const nested = subfolders(given).flatMap((folder) => [folder, ...subfolders(folder)]);
  const found = nested.filter(isProject).slice(0, 3);
  throw notAProject(
    `${given} is not a Unity project, a folder inside one or a UPM package.`,
    found.length > 0
      ? `Did you mean ${found.join(" or ")}?`
      : "Give the folder that holds Assets and ProjectSettings, or the one that holds a package's package.json.",
  );
}

/** The folder that holds a game's playproof.json and Library. A game that is not Unity's has only that file to go by. */
export function locateRoot(path: string): string {
  const nearest = existsSync(path) && withAncestors(resolve(path)).find((each) => isProject(each) || holdsConfig(each));
  return nearest ? realpathSync(nearest) : locate(path).root;
}

/** The root of a game that is not Unity's, if that is what holds `path`. */
export function locateOtherGame(path: string): string | undefined {
  const root = orUndefined(() => locateRoot(path));
  return root && !orUndefined(() => locate(root)) ? root : undefined;
}

function holdsConfig(folder: string): boolean {
  return existsSync(inAnyCase(join(folder, configFile)));
}

function notAProject(message: string, hint: string): PlayproofError {
  return new PlayproofError("usage", { code: "not-a-project", message, hint });
}

function withAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];
}

function isProject(folder: string): boolean {
  return isFolder(join(folder, "Assets")) && isFolder(join(folder, "ProjectSettings"));
}

/** npm's packages have a package.json too. */
function isPackage(folder: string): boolean {
  const manifest = inAnyCase(join(folder, "package.json"));
  if (!existsSync(manifest) || isFolder(manifest)) return false;
  if (existsSync(`${manifest}.meta`)) return true;
  const text = new ProjectFiles(folder).text(manifest) ?? "";
  const parsed = parseJsonObject(text);
  // A malformed one is recognised by its text, so that the user hears what is wrong with it.
  if ("fault" in parsed) return /"unity"\s*:|"name"\s*:\s*"\w+\.[\w-]+\./.test(text);
  const { name } = parsed.value;
  return "unity" in parsed.value || (typeof name === "string" && /^\w+\.[\w-]+\./.test(name));
}

function subfolders(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}
