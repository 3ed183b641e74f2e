import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromTree, toTree } from "../game/graph.js";
import { readFiles, type SavedData, writeFiles } from "../game/saved-data.js";
import { isFolder, parseJsonObject } from "../project/files.js";
import { PlayproofError } from "../shared/problem.js";

const VERSION = 1;
const RECORD = "state.json";

/** A folder of saves: `<name>/files/…` and `<name>/prefs/…` as the game wrote them, and `<name>/state.json`. */
export class RecordedSaves {
  constructor(readonly folder: string) {}

  names(): string[] {
    const names = isFolder(this.folder) ? readdirSync(this.folder) : [];
    // Nothing but Unity's and the system's own files is passed over, so that no save is skipped unnoticed.
    return names.filter((name) => !/^\.|\.(meta|md)$|^(Thumbs\.db|desktop\.ini)$/i.test(name)).sort();
  }

  data(name: string): SavedData {
    const all = ["files", "prefs"].flatMap((kind) => [...readFiles(join(this.folder, name, kind), `${kind}/`)]);
    return new Map(all);
  }

  hasState(name: string): boolean {
    return existsSync(join(this.folder, name, RECORD));
  }

  state(name: string): unknown {
    const path = join(this.folder, name, RECORD);
    const fault = (message: string, hint: string) =>
      new PlayproofError("usage", { code: "old-save-invalid", message, hint });
    if (this.data(name).size === 0) {
      throw fault(
        `${join(this.folder, name)} holds no save.`,
        "Give each save a folder, with its files beneath files/ as they lie in the save folder.",
      );
    }
    if (!this.hasState(name))
      throw fault(
        `${path} is missing.`,
        `Run \`playproof smoke old-saves --record ${name}\`, and check what it wrote.`,
      );
    const parsed = parseJsonObject(new TextDecoder().decode(readFileSync(path)));
    if ("fault" in parsed) throw fault(`${path}: ${parsed.fault.message}`, "Restore it from version control.");
    const { version, state } = parsed.value;
    if (version === VERSION && state !== undefined) return fromTree(state);
    throw fault(`${path} has no state of version ${VERSION}.`, "If a newer Playproof wrote it, update Playproof.");
  }

  write(name: string, state: unknown, data: SavedData = new Map()): void {
    const text = `${JSON.stringify({ version: VERSION, state: toTree(state) }, null, 2)}\n`;
    mkdirSync(join(this.folder, name), { recursive: true });
    writeFiles(join(this.folder, name), data);
    writeFileSync(join(this.folder, name, RECORD), text);
    // A save's bytes must not depend on who checks it out.
    if (!existsSync(join(this.folder, ".gitattributes")))
      writeFileSync(join(this.folder, ".gitattributes"), "* -text\n");
  }
}
