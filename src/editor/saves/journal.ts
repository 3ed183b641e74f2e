import { randomBytes } from "node:crypto";
import { lstat, readFile, rm } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { type Host, userFolder } from "../../shared/user-folder.js";
import { ifPresent, makeFolders, moveDurably, namesIn, writeDurably } from "./disk.js";
import { type GameNames, gameKey } from "./places.js";
import { prefPlaceSchema } from "./pref-store.js";

const VERSION = 1;
export const SET_ASIDE_DAYS = 7;

export type Entry =
  | { kind: "file"; mode: number; modifiedMs: number; size: number; digest: string }
  | { kind: "folder"; mode: number; modifiedMs: number; children: [name: string, entry: Entry][] }
  | { kind: "link"; target: string; isToFolder: boolean };

const nameSchema = z.string().regex(process.platform === "win32" ? /^(?!\.\.?$)[^/\\]+$/ : /^(?!\.\.?$)[^/]+$/);
const stamps = { mode: z.number(), modifiedMs: z.number() };
const entrySchema: z.ZodType<Entry> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("file"), ...stamps, size: z.number(), digest: z.string() }),
    z.object({ kind: z.literal("folder"), ...stamps, children: z.array(z.tuple([nameSchema, entrySchema])) }),
    z.object({ kind: z.literal("link"), target: z.string(), isToFolder: z.boolean() }),
  ]),
);

const treeSchema = z.object({
  /** A save folder, or what a link in one leads to. */
  path: z.string().refine(isAbsolute),
  /** Its copy's name in the backup. */
  copy: nameSchema,
  isLinkTarget: z.boolean(),
  hadParent: z.boolean(),
  /** Null when it did not exist. */
  entry: entrySchema.nullable(),
});
const savedPrefsSchema = prefPlaceSchema.extend({ copy: nameSchema, digest: z.string().nullable() });
const backupSchema = z.object({
  runId: z.string(),

  trees: z.array(treeSchema),
  prefs: z.array(savedPrefsSchema),
});

export type Tree = z.infer<typeof treeSchema>;
export type SavedPrefs = z.infer<typeof savedPrefsSchema>;
export type Backup = z.infer<typeof backupSchema>;

/**
 * One game's folder in the user's state. A backup is built in `scratch` and changes state only by a rename, so
 * `pending` is either whole or absent. Only the holder of the lock changes anything.
 */
export class Journal {
  readonly lock: string;
  readonly scratch: string;
  readonly pending: string;
  private readonly folder: string;

  constructor(names: GameNames, host: Host) {
    this.folder = join(userFolder(host), "saves", gameKey(names, host.platform));
    this.lock = join(this.folder, "lock");
    this.scratch = join(this.folder, "scratch");
    this.pending = join(this.folder, "pending");
  }

  async isPending(): Promise<boolean> {
    return (await ifPresent(lstat(this.pending))) !== undefined;
  }

  async read(): Promise<Backup | "damaged"> {
    const text = await ifPresent(readFile(join(this.pending, "journal.json"), "utf8"));
    let json: { version?: unknown } | null;
    try {
      json = JSON.parse(text ?? "");
    } catch {
      return "damaged";
    }
    if (typeof json?.version === "number" && json.version > VERSION) {
      throw new Error(`Its journal has version ${json.version}, which only a newer Playproof reads`);
    }
    return (json?.version === VERSION && backupSchema.safeParse(json).data) || "damaged";
  }

  async clearScratch(): Promise<void> {
    await rm(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  async commit(draft: string, backup: Backup): Promise<void> {
    await writeDurably(join(draft, "journal.json"), JSON.stringify({ version: VERSION, ...backup }));
    await moveDurably(draft, this.pending);
  }

  /** A path that nothing has yet. What is `kept` stays until the user deletes it. */
  newFolder(shelf: "kept" | "set-aside"): string {
    const time = new Date().toISOString().slice(0, 19).replaceAll(":", ".");
    return join(this.folder, shelf, `${time}Z-${randomBytes(3).toString("hex")}`);
  }

  /** Ends the pending state. With no destination, the backup goes when the scratch folder is cleared. */
  async close(destination = join(this.scratch, "restored")): Promise<void> {
    await makeFolders(dirname(destination));
    await moveDurably(this.pending, destination);
  }

  /** For every game, since one that is never tested again would keep its files for good. */
  async pruneSetAside(): Promise<void> {
    const games = dirname(this.folder);
    for (const game of await namesIn(games)) {
      const shelf = join(games, game, "set-aside");
      for (const name of await namesIn(shelf)) {
        const age = Date.now() - Date.parse(name.slice(0, 20).replaceAll(".", ":"));
        if (!/^[\d-]{10}T[\d.]{8}Z-\w{6}$/.test(name) || !(age > SET_ASIDE_DAYS * 86_400_000)) continue;
        await rm(join(shelf, name), { recursive: true, force: true });
      }
    }
  }
}
