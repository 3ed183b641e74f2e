import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { isFolder } from "../../project/files.js";
import { shipped } from "../../shared/shipped.js";
import { copyFolder, differences, filesIn, isVacant } from "./disk.js";
import type { Step } from "./step.js";

export function skillNames(): string[] {
  return readdirSync(shipped("skills")).filter((name) => isFolder(join(shipped("skills"), name)));
}

export function planSkill(path: string): Step {
  const source = join(shipped("skills"), basename(path));
  const step = { path, detail: "skill", files: filesIn(source) };
  if (isVacant(path)) return { ...step, action: "add", apply: () => copyFolder(source, path) };
  if (differences(source, path).length === 0) return { ...step, action: "present" };
  const message = "This skill was edited, or comes from another version of Playproof.";
  const hint = "To get this version's, delete the folder and run playproof init again.";
  return { ...step, action: "keep", warning: { code: "init-kept", message, hint } };
}
