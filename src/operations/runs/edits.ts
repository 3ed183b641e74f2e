import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readProject } from "../../project/read.js";
import { baselineFile } from "../../run/baseline-file.js";

/** Whether anything that can decide a verdict was written, added or removed after `time`. When in doubt, it was. */
export async function isEditedSince(root: string, time: string): Promise<boolean> {
  const start = Date.parse(time);
  try {
    for (const path of await inputsOf(root)) {
      // A copy keeps a file's mtime, and a removal shows only on its folder.
      const { mtimeMs, ctimeMs } = await stat(path);
      if (Math.max(mtimeMs, ctimeMs) > start) return true;
    }
    return false;
  } catch {
    return true;
  }
}

async function inputsOf(root: string): Promise<Set<string>> {
  const existing = (names: string[]) => names.map((name) => join(root, name)).filter(existsSync);
  const folders = existing(["Assets", "Packages", "ProjectSettings"]);
  const contents = await Promise.all(
    folders.map(async (folder) => (await readdir(folder, { recursive: true })).map((name) => join(folder, name))),
  );
  // Local packages can be anywhere.
  const { assemblies } = await readProject(root);
  const code = assemblies.flatMap(({ sources, plugins, definitionFile = [] }) =>
    sources.concat(plugins, definitionFile),
  );
  const codeFolders = code.map((path) => dirname(path)).filter((folder) => folder !== root);
  return new Set([...code, ...codeFolders, ...folders, ...contents.flat(), ...existing([baselineFile])]);
}
