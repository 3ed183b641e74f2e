import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PlayproofError } from "./problem.js";

/** A folder that comes with Playproof. */
export function shipped(name: "skills" | "starters" | "unity" | "self-test" | "dist/bundle/page"): string {
  const folder = fileURLToPath(new URL(`../../../${name}`, import.meta.url));
  if (existsSync(folder)) return folder;
  throw new PlayproofError("usage", {
    code: "install-damaged",
    message: `This install of Playproof has no ${name} folder.`,
    hint: "Install Playproof again.",
  });
}
