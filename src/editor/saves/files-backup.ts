import { lstat, mkdir, readlink, realpath, stat, statfs } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { errorCode } from "../../shared/failure.js";
import { isWithin } from "../../shared/is-within.js";
import { copyDurably, digestOfFile, ifPresent, namesIn, syncFolder, UNFINISHED } from "./disk.js";
import type { Entry, Tree } from "./journal.js";
import { belongsToOthers } from "./places.js";

const LIMITS = { gibibytes: 2, entries: 50_000, depth: 64 };
const COPIES_AT_ONCE = 16;

export interface Bounds {
  /** A link to one of these, or to a folder that holds one, leads to more than saves. */
  wide: string[];
  /** So does a link into one of these. */
  foreign: string[];
  signal: AbortSignal;
  onUnfollowed(link: string, target: string): void;
}

/** Copies the folders, and what their links lead to, into `draft`. Everything is measured before anything is copied. */
export async function backUpFiles(folders: string[], draft: string, bounds: Bounds): Promise<Tree[]> {
  const real = (paths: string[]) => Promise.all(paths.map(async (path) => (await ifPresent(realpath(path))) ?? path));
  const survey = new Survey({ ...bounds, wide: await real(bounds.wide), foreign: await real(bounds.foreign) });
  const trees = await survey.treesOf(folders);
  const { bavail, blocks, bsize } = await statfs(draft);
  if (blocks > 0 && survey.bytes > bavail * bsize) {
    throw new Error(`They take ${Math.ceil(survey.bytes / 2 ** 20)} MiB, and the disk of ${draft} has less space free`);
  }
  for (const { entry, path, copy } of trees) {
    if (entry) await copyEntry(entry, path, join(draft, copy), bounds.signal);
  }
  return trees;
}

class Survey {
  bytes = 0;
  private entries = 0;
  private readonly linkTargets: string[] = [];

  constructor(private readonly bounds: Bounds) {}

  async treesOf(folders: string[]): Promise<Tree[]> {
    const trees: Tree[] = [];
    const covered: string[] = [];
    const add = async (path: string, isLinkTarget: boolean) => {
      const parent = await ifPresent(realpath(dirname(path)));
      const realPath = parent ? join(parent, basename(path)) : path;
      if (covered.some((folder) => isWithin(folder, realPath))) return;
      covered.push(realPath);
      const entry = (await this.entryAt(path, "", !isLinkTarget)) ?? null;
      trees.push({ path, copy: `files-${trees.length + 1}`, isLinkTarget, hadParent: parent !== undefined, entry });
    };
    for (const folder of folders) await add(folder, false);
    // The list grows while it is read.
    for (const target of this.linkTargets) await add(target, true);
    return trees;
  }

  private async entryAt(path: string, inner: string, isSaveFolder = false): Promise<Entry | undefined> {
    this.bounds.signal.throwIfAborted();
    const stats = await ifPresent(lstat(path));
    if (!stats && inner.includes("\uFFFD")) throw new Error(`The name of ${path} is not valid Unicode`);
    if (!stats) return undefined;
    if (++this.entries > LIMITS.entries) throw overLimit(`${LIMITS.entries} files and folders`, path);
    if (inner.split("/").length > LIMITS.depth) throw overLimit(`${LIMITS.depth} levels of folders`, path);
    if (stats.isSymbolicLink()) return this.linkAt(path, isSaveFolder);
    const stamps = { mode: stats.mode & 0o7777, modifiedMs: stats.mtimeMs };
    if (stats.isFile()) {
      this.bytes += stats.size;
      if (this.bytes > LIMITS.gibibytes * 2 ** 30) throw overLimit(`${LIMITS.gibibytes} GiB`, path);
      return { kind: "file", ...stamps, size: stats.size, digest: "" };
    }
    if (!stats.isDirectory()) return undefined;
    const children: [string, Entry][] = [];
    for (const name of await namesIn(path)) {
      if (name === UNFINISHED || belongsToOthers(posix.join(inner, name))) continue;
      const child = await this.entryAt(join(path, name), posix.join(inner, name));
      if (child) children.push([name, child]);
    }
    return { kind: "folder", ...stamps, children };
  }

  private async linkAt(path: string, isSaveFolder: boolean): Promise<Entry> {
    const target = await ifPresent(realpath(path)).catch((error) => {
      if (errorCode(error) !== "ELOOP") throw error;
    });
    const link: Entry = { kind: "link", target: await readlink(path), isToFolder: false };
    if (!target) return link;
    const { wide, foreign, onUnfollowed } = this.bounds;
    const isWide = wide.some((each) => isWithin(target, each)) || foreign.some((each) => isWithin(each, target));
    if (isWide && isSaveFolder) throw new Error(`${path} is a link to ${target}, which holds more than saves`);
    if (isWide) onUnfollowed(path, target);
    else this.linkTargets.push(target);
    return { ...link, isToFolder: (await stat(target)).isDirectory() };
  }
}

function overLimit(limit: string, path: string): Error {
  return new Error(`They pass the limit of ${limit} at ${path}`);
}

/** It fills in each file's digest and size from the copy, since a running game may be writing the original. */
async function copyEntry(entry: Entry, from: string, to: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (entry.kind === "file") {
    await copyDurably(from, to);
    entry.digest = await digestOfFile(to);
    entry.size = (await stat(to)).size;
  }
  if (entry.kind !== "folder") return;
  await mkdir(to);
  const copyChild = ([name, child]: [string, Entry]) =>
    copyEntry(child, join(from, name), join(to, name), signal).catch(async (error) => {
      // A running game's temporary file may have gone since it was listed.
      if (errorCode(error) !== "ENOENT" || (await ifPresent(lstat(join(from, name))))) throw error;
      entry.children = entry.children.filter(([other]) => other !== name);
    });
  const files = entry.children.filter(([, child]) => child.kind === "file");
  for (let start = 0; start < files.length; start += COPIES_AT_ONCE) {
    const copies = await Promise.allSettled(files.slice(start, start + COPIES_AT_ONCE).map(copyChild));
    for (const copy of copies) if (copy.status === "rejected") throw copy.reason;
  }
  for (const child of entry.children) if (child[1].kind === "folder") await copyChild(child);
  await syncFolder(to);
}
