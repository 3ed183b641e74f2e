import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isFolder, ProjectFiles, parseJsonObject } from "../../project/files.js";
import { usageError } from "../../shared/failure.js";
import { isWithin } from "../../shared/is-within.js";
import { type Client, clients } from "./clients.js";
import { CORRECT_IT } from "./config-format.js";

const SCRIPT = "node_modules/playproof/bin/playproof.js";

/** All absolute. */
export interface Layout {
  project: string;
  /** The folder that the agent is opened in, which gets its files. */
  root: string;
  /** The top of what a teammate's clone holds. */
  top: string;
  /** Playproof's script, if a package.json there depends on it. */
  localScript?: string;
}

export function findLayout(project: string, givenRoot: string | undefined): Layout {
  const asked = givenRoot === undefined ? undefined : checkedRoot(givenRoot, project);
  const top = repositoryOf(asked ?? project) ?? asked ?? project;
  const folders = upwards(project).filter((folder) => isWithin(top, folder));
  const root =
    asked ??
    folders.find((folder) => clientsUsedIn(folder).length > 0) ??
    folders.find((folder) => folder === realpathSync(".")) ??
    project;

  const dependent = folders.find((folder) => dependsOnPlayproof(new ProjectFiles(root), join(folder, "package.json")));
  // An npm workspace installs further up.
  const scripts = folders
    .filter((folder) => dependent && isWithin(folder, dependent))
    .map((each) => join(each, SCRIPT));
  return { project, root, top, localScript: scripts.find(existsSync) ?? scripts[0] };
}

export function clientsUsedIn(folder: string): Client[] {
  return Object.values(clients).filter(({ signs }) => signs.some((sign) => existsSync(join(folder, sign))));
}

export function repositoryOf(path: string): string | undefined {
  return upwards(path).find((folder) => existsSync(join(folder, ".git")) && !isHome(folder));
}

/** Some keep their home folder in git, and the clients' files in it are those for every project. */
function isHome(folder: string): boolean {
  return isFolder(homedir()) && realpathSync(homedir()) === folder;
}

function checkedRoot(given: string, project: string): string {
  const root = isFolder(given) ? realpathSync(given) : undefined;
  const hint = "Give the project's folder or one above it, such as the top of the repository.";
  if (!root || !isWithin(root, project)) throw usageError(`--root ${resolve(given)} does not hold ${project}.`, hint);
  if (isHome(root)) throw usageError("--root is your home folder, where agents keep their own settings.", hint);
  return root;
}

function upwards(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upwards(dirname(path))];
}

function dependsOnPlayproof(files: ProjectFiles, path: string): boolean {
  const text = files.text(path);
  if (!text?.includes("playproof")) return false;
  const parsed = parseJsonObject(text);
  if ("fault" in parsed) {
    throw files.unusable(path, { code: "config-invalid", ...parsed.fault, hint: CORRECT_IT });
  }
  return [parsed.value.dependencies, parsed.value.devDependencies].some((each) =>
    Object.hasOwn(each ?? {}, "playproof"),
  );
}
