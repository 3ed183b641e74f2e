import type { Stats } from "node:fs";
import { chmod, lstat, mkdir, readlink, rm, rmdir, stat, symlink, utimes } from "node:fs/promises";
import { dirname, isAbsolute, join, posix } from "node:path";
import { errorCode } from "../../shared/failure.js";
import {
  causeOf,
  copyDurably,
  digestOfFile,
  ifPresent,
  makeFolders,
  moveDurably,
  namesIn,
  syncFolder,
  UNFINISHED,
} from "./disk.js";
import type { Entry, Tree } from "./journal.js";
import { belongsToOthers } from "./places.js";
import type { Restoration } from "./restoration.js";

/** One fault does not stop the other files from coming back. */
export async function restoreFiles(tree: Tree, restoration: Restoration): Promise<void> {
  const parent = dirname(tree.path);
  try {
    // What a link leads to may be on a disk that is not connected now, and must not be made anew on this one.
    if (tree.isLinkTarget) await stat(parent);
    else if (tree.entry) await makeFolders(parent);
    await new TreeRestorer(tree, restoration).visit("", tree.entry ?? undefined);
    if (!tree.hadParent && restoration.overwrites) await rmdir(parent).catch(() => {});
  } catch (error) {
    restoration.faults.push(causeOf(error));
  }
}

/** Paths are from the root of the tree, with slashes. No link is followed: its target is a tree of its own. */
class TreeRestorer {
  constructor(
    private readonly tree: Tree,
    private readonly restoration: Restoration,
  ) {}

  async visit(inner: string, wanted: Entry | undefined): Promise<void> {
    try {
      const found = await ifPresent(lstat(this.live(inner)));
      if (wanted) await this.restore(inner, wanted, found);
      else if (found && this.restoration.overwrites) await this.remove(inner, found);
    } catch (error) {
      this.restoration.faults.push(causeOf(error));
    }
  }

  private live(inner: string): string {
    return join(this.tree.path, inner);
  }

  private async restore(inner: string, wanted: Entry, found: Stats | undefined): Promise<void> {
    const path = this.live(inner);
    const { overwrites } = this.restoration;
    const isIntact = found !== undefined && (await matches(path, wanted, found));
    if (!isIntact && ((found && !overwrites) || !(await this.putBack(inner, wanted)))) {
      const linkTarget = wanted.kind === "link" ? wanted.target : undefined;
      this.restoration.differences.push({ place: path, copy: join(this.tree.copy, inner), linkTarget });
      return;
    }
    if (wanted.kind === "folder") {
      // A test may have left the folder read-only.
      if (found && isIntact && overwrites && (found.mode & 0o700) !== 0o700) await chmod(path, found.mode | 0o700);
      await this.visitChildren(inner, new Map(wanted.children));
    }
    if (wanted.kind !== "link" && (overwrites || !isIntact)) await stamp(path, wanted);
  }

  private async visitChildren(inner: string, wanted: Map<string, Entry>): Promise<void> {
    // These go first: where case is ignored, one of them may stand under a wanted name.
    for (const name of await namesIn(this.live(inner))) {
      const child = posix.join(inner, name);
      if (name === UNFINISHED) await rm(this.live(child), { force: true });
      else if (!wanted.has(name) && !belongsToOthers(child)) await this.visit(child, undefined);
    }
    for (const [name, entry] of wanted) await this.visit(posix.join(inner, name), entry);
  }

  /** False if a running game has filled the gap first. */
  private async putBack(inner: string, wanted: Entry): Promise<boolean> {
    const path = this.live(inner);
    const unfinished = join(dirname(path), UNFINISHED);
    if (wanted.kind === "file") {
      const copy = join(this.restoration.backupFolder, this.tree.copy, inner);
      if ((await digestOfFile(copy)) !== wanted.digest) throw new Error(`The copy ${copy} is damaged`);
      await rm(unfinished, { force: true });
      await copyDurably(copy, unfinished);
      await stamp(unfinished, wanted);
    }
    if (await ifPresent(lstat(path))) {
      if (!this.restoration.overwrites) return rm(unfinished, { force: true }).then(() => false);
      await this.setAside(inner);
    }
    if (wanted.kind === "file") await moveDurably(unfinished, path);
    else {
      await (wanted.kind === "folder" ? mkdir(path) : symlink(wanted.target, path, linkType(wanted)));
      await syncFolder(dirname(path));
    }
    if (wanted.kind !== "folder") this.restoration.putBack.push(path);
    return true;
  }

  private async remove(inner: string, found: Stats): Promise<void> {
    if (found.isFile() || found.isSymbolicLink()) return this.setAside(inner);
    if (!found.isDirectory()) return;
    if ((found.mode & 0o700) !== 0o700) await chmod(this.live(inner), 0o700);
    await this.visitChildren(inner, new Map());
    // It stays if it holds other programs' files.
    await rmdir(this.live(inner)).catch(() => {});
  }

  private async setAside(inner: string): Promise<void> {
    const path = this.live(inner);
    const destination = join(this.restoration.asideFolder, this.tree.copy, inner);
    await makeFolders(dirname(destination));
    await moveDurably(path, destination).catch(async (error) => {
      if (errorCode(error) !== "EXDEV") throw error;
      await copyAcrossDisks(path, destination);
      await rm(path, { recursive: true });
    });
    this.restoration.setAside.push(path);
  }
}

async function matches(path: string, wanted: Entry, found: Stats): Promise<boolean> {
  if (wanted.kind === "folder") return found.isDirectory();
  if (wanted.kind === "link") return found.isSymbolicLink() && (await readlink(path)) === wanted.target;
  if (!found.isFile() || found.size !== wanted.size) return false;
  return (await digestOfFile(path).catch(() => undefined)) === wanted.digest;
}

/** Some disks keep no modes or times, which is no reason to hold the content back. */
async function stamp(path: string, { mode, modifiedMs }: { mode: number; modifiedMs: number }): Promise<void> {
  const now = await lstat(path);
  if (Math.abs(now.mtimeMs - modifiedMs) > 0.002) await utimes(path, now.atime, modifiedMs / 1000).catch(() => {});
  if ((now.mode & 0o7777) !== mode) await chmod(path, mode).catch(() => {});
}

/** Windows lets any user make a junction, but not a symbolic link. */
function linkType({ target, isToFolder }: { target: string; isToFolder: boolean }): string {
  if (!isToFolder) return "file";
  return isAbsolute(target) ? "junction" : "dir";
}

async function copyAcrossDisks(from: string, to: string): Promise<void> {
  const stats = await lstat(from);
  if (stats.isSymbolicLink()) await symlink(await readlink(from), to);
  if (stats.isFile()) {
    await copyDurably(from, to);
    await utimes(to, stats.atime, stats.mtime);
  }
  if (stats.isDirectory()) {
    await mkdir(to);
    for (const name of await namesIn(from)) await copyAcrossDisks(join(from, name), join(to, name));
  }
  await syncFolder(dirname(to));
}
