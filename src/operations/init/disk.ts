import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFolder, projectPath } from "../../project/files.js";

/** Relative, with forward slashes. What a file manager leaves behind, such as .DS_Store, does not count. */
export function filesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^(\..*|Thumbs\.db|desktop\.ini)$/.test(entry.name))
    .map((entry) => projectPath(folder, join(entry.parentPath, entry.name)))
    .sort();
}

/** The files that one folder lacks or has otherwise. Git may change line endings, so those do not count. */
export function differences(source: string, copy: string): string[] {
  const [ours, theirs] = [filesIn(source), filesIn(copy)];
  const content = (folder: string, file: string) => readFileSync(join(folder, file), "latin1").replaceAll("\r\n", "\n");
  return [...new Set([...ours, ...theirs])].filter(
    (file) => !ours.includes(file) || !theirs.includes(file) || content(source, file) !== content(copy, file),
  );
}

export function isVacant(path: string): boolean {
  return !existsSync(path) || (isFolder(path) && readdirSync(path).length === 0);
}

/** Unlike `existsSync`, this counts a link that leads to nothing. */
export function isTaken(path: string): boolean {
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Where a write to the path would land. Undefined behind a link that leads to nothing. */
export function destinationOf(path: string): string | undefined {
  if (existsSync(path)) return realpathSync(path);
  const folder = destinationOf(dirname(path));
  if (!folder || lstatSync(path, { throwIfNoEntry: false })) return undefined;
  return join(folder, basename(path));
}

export function replaceFile(path: string, text: string): void {
  const target = destinationOf(path) ?? path;
  viaDraft(target, (draft) => {
    writeFileSync(draft, text);
    if (existsSync(target)) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  });
}

/** Whatever is at `target` moves to `keepOldAt`. Without that, `target` must be vacant. */
export function copyFolder(source: string, target: string, keepOldAt?: string): void {
  viaDraft(target, (draft) => {
    for (const file of filesIn(source)) {
      mkdirSync(dirname(join(draft, file)), { recursive: true });
      // Not copyFile, which would carry over the permissions of a read-only installation.
      writeFileSync(join(draft, file), readFileSync(join(source, file)));
    }
    if (keepOldAt) {
      mkdirSync(dirname(keepOldAt), { recursive: true });
      renameSync(target, keepOldAt);
    } else if (existsSync(target)) rmdirSync(target);
    try {
      renameSync(draft, target);
    } catch (error) {
      if (keepOldAt) renameSync(keepOldAt, target);
      throw error;
    }
  });
}

/** A full disk then damages nothing, and an open Editor, which ignores such names, never imports half a package. */
function viaDraft(target: string, write: (draft: string) => void): void {
  const draft = join(dirname(target), `.playproof-${randomUUID()}.tmp`);
  mkdirSync(dirname(target), { recursive: true });
  try {
    write(draft);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
