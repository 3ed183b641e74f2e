import { existsSync } from "node:fs";
import { join } from "node:path";
import { OWN_PACKAGE } from "../project/packages.js";

/** As Mono writes a frame of an exception, and as Unity writes one of a log. */
const SOURCE_LINE = /(?:\] in (.+):(\d+)\s*|\(at (.+):(\d+)\)\s*)$/;
const OWN_FOLDER = /(?<=^|\/)(?:Assets|Packages)\//g;

/** The first frame that is in the project's own files. The trace may come from another machine. */
export function placeOf(stackTrace: string | undefined, root: string): { file: string; line: number } | undefined {
  for (const frame of stackTrace?.split("\n") ?? []) {
    const [, thrownPath, thrownLine, loggedPath, loggedLine] = SOURCE_LINE.exec(frame) ?? [];
    const path = (thrownPath ?? loggedPath ?? "").replaceAll("\\", "/");
    // A content assertion throws inside Playproof's package, which is embedded in the project.
    if (path.includes(`Packages/${OWN_PACKAGE}/`)) continue;
    const file = [...path.matchAll(OWN_FOLDER)]
      .map(({ index }) => path.slice(index))
      .find((candidate) => existsSync(join(root, candidate)));
    if (file) return { file, line: Number(thrownLine ?? loggedLine) };
  }
  return undefined;
}
