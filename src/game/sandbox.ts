import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../shared/or-undefined.js";
import { isAlive } from "../shared/process/alive.js";

export const STALE_AFTER_MS = 60 * 60_000;

/** A folder of Playproof's own in a game's Library. */
export function workFolder(root: string, name: string): string {
  const folder = join(root, "Library", "Playproof", name);
  // A game that is not Unity's has no ignore rule for Library.
  if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, ".gitignore"), "*\n");
  return folder;
}

/** A new, empty place for a session's saves. Those that failed sessions kept are swept once they are stale. */
export function makeSandbox(root: string): string {
  const parent = workFolder(root, "sandboxes");
  for (const name of readdirSync(parent)) {
    const [, madeAt, owner] = /^(\d+)-(\d+)-/.exec(name) ?? [];
    if (Date.now() - Number(madeAt) > STALE_AFTER_MS && !isAlive(Number(owner))) removeSandbox(join(parent, name));
  }
  return mkdtempSync(join(parent, `${Date.now()}-${process.pid}-`));
}

/** What cannot be removed now is swept later. */
export function removeSandbox(folder: string): void {
  orUndefined(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
}
