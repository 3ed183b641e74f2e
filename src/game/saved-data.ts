import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { belongsToOthers } from "../editor/saves/places.js";
import { isFolder, projectPath } from "../project/files.js";
import { type Pref, PrefType } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";
import { orUndefined } from "../shared/or-undefined.js";

/** All that a game has saved. A file is named `files/<path>`, and a key of PlayerPrefs or localStorage `prefs/<key>.<type>`. */
export type SavedData = Map<string, Buffer>;

const MAX_BYTES = 512 * 1024 * 1024;
const MAX_FILES = 50_000;

/** The names under which two hold different things. */
export function changesBetween(before: SavedData, after: SavedData): string[] {
  const isSame = (name: string) => before.has(name) && after.get(name)?.equals(before.get(name) as Buffer);
  return [...new Set([...before.keys(), ...after.keys()])].filter((name) => !isSame(name)).sort();
}

/** Every file beneath a folder, named with `prefix`. Links are not followed. */
export function readFiles(folder: string, prefix = ""): SavedData {
  const entries = isFolder(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const size = paths.reduce((sum, path) => sum + (lstatSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
  if (paths.length > MAX_FILES || size > MAX_BYTES) {
    throw usageError(
      `${folder} holds over ${MAX_FILES} files or ${MAX_BYTES / 2 ** 20} MB.`,
      "Move what is no save out of it.",
    );
  }
  const data: SavedData = new Map();
  for (const path of paths) {
    const name = projectPath(folder, path);
    // On Linux, Unity keeps PlayerPrefs among the saves. A writer's draft may be gone by now.
    const content = belongsToOthers(name) || name === "prefs" ? undefined : orUndefined(() => readFileSync(path));
    if (content) data.set(prefix + name, content);
  }
  return data;
}

/** Makes a folder that holds `current` hold `wanted`, for the names with that prefix. */
export function writeFiles(folder: string, wanted: SavedData, current: SavedData = new Map(), prefix = ""): void {
  for (const name of changesBetween(current, wanted).filter((each) => each.startsWith(prefix))) {
    const parts = name.slice(prefix.length).split(/[\\/]/);
    if (parts.includes("..")) throw usageError(`"${name}" leads out of the save folder.`);
    const [path, content] = [join(folder, ...parts), wanted.get(name)];
    mkdirSync(dirname(path), { recursive: true });
    if (content) writeFileSync(path, content);
    else rmSync(path, { force: true });
  }
}

export function fromPrefs(prefs: Pref[]): SavedData {
  const fileName = (key: string) => encodeURIComponent(key).replaceAll("*", "%2A");
  return new Map(prefs.map(({ key, type, text = "" }) => [`prefs/${fileName(key)}.${type}`, bytesOf(text)]));
}

/** UTF-8, but for half of a surrogate pair, which compressors for localStorage write and UTF-8 would replace. */
function bytesOf(text: string): Buffer {
  const half = (code: number) => Buffer.of(0xed, 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f));
  const parts = text.split(/(\p{Surrogate})/u);
  return Buffer.concat(parts.map((part, index) => (index % 2 ? half(part.charCodeAt(0)) : Buffer.from(part))));
}

function textOf(bytes: Buffer): string {
  const half = (part: string) =>
    String.fromCharCode(0xd000 | ((part.charCodeAt(1) & 0x3f) << 6) | (part.charCodeAt(2) & 0x3f));
  const parts = bytes.toString("latin1").split(/(\xed[\xa0-\xbf][\x80-\xbf])/);
  return parts.map((part, index) => (index % 2 ? half(part) : Buffer.from(part, "latin1").toString())).join("");
}

/** What must be set and deleted to get from one to the other. Deletions come first, since a key may change its type. */
export function prefChanges(current: SavedData, wanted: SavedData): Pref[] {
  const changes = changesBetween(current, wanted).filter((name) => !name.startsWith("files/"));
  return changes
    .map((name) => {
      const [, encoded = "", suffix] = /^prefs\/([^/]*)\.(\w+)$/.exec(name) ?? [];
      const [key, type] = [orUndefined(() => decodeURIComponent(encoded)), PrefType.safeParse(suffix).data];
      const content = wanted.get(name);
      if (key !== undefined && type) return { key, type, text: content && textOf(content) };
      throw usageError(
        `"${name}" is no name of saved data.`,
        "Use files/<path>, or prefs/<key>.string, .int, .float or .database.",
      );
    })
    .sort((a, b) => Number(a.text !== undefined) - Number(b.text !== undefined));
}
