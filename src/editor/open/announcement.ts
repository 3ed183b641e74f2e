import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Announcement, protocolVersion } from "../../protocol/editor.js";
import { PlayproofError } from "../../shared/problem.js";
import { isAlive } from "../../shared/process/alive.js";
import { playproofVersion } from "../../shared/version.js";

const MAX_FILE_BYTES = 64 * 1024;
const Lasting = Announcement.pick({ version: true, packageVersion: true, pid: true, projectPath: true });

/** What an Editor's announcement says. One of another protocol version has no session, port or token. */
export type Announced = Omit<Announcement, "session"> & { session?: string; ageMs: number };

/** Where the package keeps its announcement and the events of its jobs. */
export function editorFolder(root: string): string {
  return join(root, "Library", "Playproof", "open-editor");
}

/** Undefined unless it was written for this very folder, and not copied with it, by a process that is alive. */
export function readAnnouncement(root: string): Announced | undefined {
  const path = join(editorFolder(root), "editor.json");
  try {
    const { size, mtimeMs } = statSync(path);
    const json: unknown = size <= MAX_FILE_BYTES && JSON.parse(readFileSync(path, "utf8"));
    const lasting = Lasting.parse(json);
    if (!isAlive(lasting.pid) || !isSameFolder(lasting.projectPath, root)) return undefined;
    return {
      ...(lasting.version === protocolVersion ? Announcement.parse(json) : lasting),
      ageMs: Date.now() - mtimeMs,
    };
  } catch {
    // Absent, another user's or damaged: in each case there is no Editor to talk to.
    return undefined;
  }
}

export function requireSameProtocol({ version, packageVersion }: Announced): void {
  if (version === protocolVersion) return;
  const isNewer = version > protocolVersion;
  throw new PlayproofError("broken", {
    code: "editor-package-mismatch",
    message:
      `The Editor has loaded com.playproof.unity ${packageVersion} (protocol ${version}), which is ` +
      `${isNewer ? "newer" : "older"} than Playproof ${playproofVersion} (protocol ${protocolVersion}).`,
    hint: isNewer
      ? "Update Playproof."
      : "Run `playproof init --update-package`, then switch to the Editor so that it compiles.",
  });
}

/** By identity, since links, drive letters and letter case give one folder many spellings. */
function isSameFolder(left: string, right: string): boolean {
  const [one, other] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
  return one.dev === other.dev && one.ino === other.ino;
}
