import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import type { UnityProject } from "../../project/model.js";
import { usageError } from "../../shared/failure.js";
import type { Problem } from "../../shared/problem.js";
import { someOf } from "../../shared/wording.js";

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export interface UnityInstall {
  version: string;
  executable: string;
}

const Located = z.object({ version: z.string(), location: z.union([z.string(), z.array(z.string())]) });

function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, home: homedir() };
}

/** The executable that `--unity` names, else that of the project's own version, else why there is none. */
export async function findUnity(
  project: UnityProject,
  named?: string,
  machine = thisMachine(),
): Promise<string | Pick<Problem, "message" | "hint">> {
  const chosen = named === undefined ? undefined : namedExecutable(named, machine);
  if (project.kind === "package") {
    return {
      message: "Unity cannot open a package without a project.",
      hint: 'Add the package to a Unity project and to its "testables", and run Playproof on that project.',
    };
  }
  if (chosen) return chosen;
  const wanted = project.unityVersion.text;
  const installs = installedUnities(machine);
  const exact = installs.find(({ version }) => version === wanted);
  if (exact) return exact.executable;
  const others = [...new Set(installs.map(({ version }) => version))];
  const hint = `Install ${wanted} with Unity Hub, or name an Editor with --unity.`;
  if (others.length === 0) return { message: `Unity ${wanted}, the project's version, was not found.`, hint };
  return {
    message: `Unity ${wanted}, the project's version, was not found. Installed: ${someOf(others, 10)}.`,
    hint: `${hint} Another version converts the project when it opens it.`,
  };
}

/** Every Editor that Unity Hub installed or was shown, and that is still there. */
export function installedUnities(machine = thisMachine()): UnityInstall[] {
  const { roots, settings } = hubFolders(machine);
  const secondary = settings.map((folder) => readSettings(join(folder, "secondaryInstallPath.json")));
  const inRoots = [...roots, ...secondary.filter((root) => typeof root === "string")]
    .filter((root) => isAbsolute(root))
    .flatMap((root) => versionFolders(root));
  const located = settings.flatMap((folder) => ["editors-v2.json", "editors.json"].map((file) => join(folder, file)));
  return [...inRoots, ...located.flatMap(locatedEditors)].flatMap(({ version, path }) => {
    const executable = executableAt(path, machine.platform);
    return executable && canExecute(executable, machine.platform) ? [{ version, executable }] : [];
  });
}

function hubFolders({ platform, env, home }: Machine): { roots: string[]; settings: string[] } {
  if (platform === "win32") {
    return {
      roots: [join(env.ProgramFiles ?? "C:\\Program Files", "Unity/Hub/Editor")],
      settings: [join(env.APPDATA ?? join(home, "AppData/Roaming"), "UnityHub")],
    };
  }
  if (platform === "darwin") {
    return {
      roots: ["/Applications/Unity/Hub/Editor"],
      settings: [join(home, "Library/Application Support/UnityHub")],
    };
  }
  const configs = [env.XDG_CONFIG_HOME || join(home, ".config"), join(home, ".var/app/com.unity.UnityHub/config")];
  return {
    roots: [join(home, "Unity/Hub/Editor")],
    settings: configs.flatMap((config) => [join(config, "UnityHub"), join(config, "unityhub")]),
  };
}

function versionFolders(root: string): { version: string; path: string }[] {
  try {
    // On a Mac, Hub adds the architecture to the folder of a second build of one version.
    return readdirSync(root)
      .filter((name) => /^\d+\.\d+\.\d/.test(name))
      .sort()
      .map((name) => ({ version: name.replace(/-(x86_64|arm64)$/, ""), path: join(root, name) }));
  } catch {
    return [];
  }
}

/** Newer Hubs write a list under `data`, older ones an object keyed by version. */
function locatedEditors(file: string): { version: string; path: string }[] {
  const settings = Object(readSettings(file));
  return Object.values(settings.data ?? settings).flatMap((entry) => {
    const editor = Located.safeParse(entry).data;
    return editor ? [editor.location].flat().map((path) => ({ version: editor.version, path })) : [];
  });
}

/** A file that is absent or broken names no Editor, and the other places are still searched. */
function readSettings(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch {
    return undefined;
  }
}

/** `path` is the executable, or one of the folders that lead to it from the install's. */
function executableAt(path: string, platform: NodeJS.Platform): string | undefined {
  const name = platform === "win32" ? "Unity.exe" : "Unity";
  const parts = platform === "darwin" ? ["Unity.app", "Contents", "MacOS", name] : ["Editor", name];
  return [path, ...parts.map((_, start) => join(path, ...parts.slice(start)))].find(
    (each) => existsSync(each) && statSync(each).isFile(),
  );
}

function canExecute(file: string, platform: NodeJS.Platform): boolean {
  if (platform === "win32") return /\.exe$/i.test(file);
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function namedExecutable(named: string, { platform, home }: Machine): string {
  const hint = "Give --unity the Editor's executable, Unity.app or the folder of an install.";
  if (named.trim() === "") throw usageError("--unity is empty.", hint);
  // No shell expands the tilde of --unity=~/Unity.
  const path = resolve(named.replace(/^~(?=[\\/])/, () => home));
  if (!existsSync(path)) throw usageError(`--unity names ${path}, which does not exist.`, hint);
  const executable = executableAt(path, platform);
  if (!executable) throw usageError(`--unity names ${path}, which holds no Unity Editor.`, hint);
  if (!canExecute(executable, platform))
    throw usageError(`--unity names ${executable}, which cannot be executed.`, hint);
  return executable;
}
