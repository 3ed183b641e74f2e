import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "../protocol/game.js";

// The private folder that Playproof makes for one life of a game.

export function readLaunch(folder: string): Launch {
  return JSON.parse(readFileSync(join(folder, "launch.json"), "utf8"));
}

/** A folder serves once, so a copy of the game that this one starts does not take its place. */
export function isUnserved(folder: string): boolean {
  return existsSync(join(folder, "launch.json")) && !existsSync(join(folder, "bridge.json"));
}

/** A reader never sees a part of it. */
export function publish(folder: string, name: "bridge.json" | "prefs.json", content: object): void {
  if (!existsSync(folder)) return;
  const path = join(folder, name);
  writeFileSync(`${path}.tmp`, JSON.stringify(content));
  renameSync(`${path}.tmp`, path);
}
