import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { inAnyCase } from "../../../project/files.js";
import { isTaken, replaceFile } from "../disk.js";
import { metaText } from "../meta-file.js";
import type { Step } from "../step.js";

/** A file for Unity to import. It and each new folder above it get a .meta file. */
export function planAsset(path: string, detail: string, text: string): Step {
  if (existsSync(path)) return { path, action: "present", detail };
  const apply = () => {
    addFolder(dirname(path));
    addMeta(path, "file");
    replaceFile(path, text);
  };
  return { path, action: "add", detail, apply };
}

function addFolder(path: string): void {
  if (existsSync(path)) return;
  addFolder(dirname(path));
  addMeta(path, "folder");
  mkdirSync(path);
}

/** Before its asset, or an open Editor would make one. Git drops an empty folder and keeps its .meta file. */
function addMeta(path: string, kind: "file" | "folder"): void {
  if (!isTaken(inAnyCase(`${path}.meta`))) replaceFile(`${path}.meta`, metaText(path, kind));
}
