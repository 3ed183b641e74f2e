import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { chmod, copyFile, mkdir, open, readdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, messageOf, toFailure } from "../../shared/failure.js";
import { isWithin } from "../../shared/is-within.js";

/** A file is written under this name and then renamed, so that a kill never leaves half a save. */
export const UNFINISHED = ".playproof-unfinished";

/** Undefined when the path does not exist. Any other fault is thrown, since it must not pass for "no saves". */
export async function ifPresent<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export async function namesIn(folder: string): Promise<string[]> {
  return ((await ifPresent(readdir(folder))) ?? []).sort();
}

export function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of (await open(path)).createReadStream()) hash.update(chunk);
  return hash.digest("hex");
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Makes the folder's list of names durable. Windows and some file systems have no call for that. */
export async function syncFolder(path: string): Promise<void> {
  await sync(path, "r").catch((error) => {
    if (!["EPERM", "EISDIR", "EINVAL", "ENOTSUP", "EACCES"].includes(errorCode(error) ?? "")) throw error;
  });
}

export async function makeFolders(path: string, mode?: number): Promise<void> {
  const first = await mkdir(path, { recursive: true, mode });
  if (first === undefined) return;
  for (let made = path; isWithin(first, made); made = dirname(made)) await syncFolder(dirname(made));
}

/** The copy is the user's alone, and writable, which Windows needs in order to sync it. */
export async function copyDurably(from: string, to: string): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_FICLONE).catch((error) => {
    // Node names the source, which would point the user to the wrong disk.
    throw ["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "") ? Object.assign(error, { path: to }) : error;
  });
  await chmod(to, 0o600);
  await sync(to, "r+");
}

export async function moveDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncFolder(dirname(to));
}

export async function writeDurably(path: string, content: Buffer | string): Promise<void> {
  const unfinished = join(dirname(path), UNFINISHED);
  await makeFolders(dirname(path));
  await writeFile(unfinished, content);
  await sync(unfinished, "r+");
  await moveDurably(unfinished, path);
}

/** One sentence. */
export function causeOf(error: unknown): string {
  const [problem] = toFailure(error).problems;
  return (problem && problem.code !== "internal-error" ? problem.message : messageOf(error)).replace(/\.?$/, ".");
}
