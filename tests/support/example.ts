import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "./project.js";

export const checkout = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** Of its Edit Mode tests. */
export const exampleSummary = { total: 59, passed: 57, failed: 0, skipped: 0, inconclusive: 0, needsEditor: 2 };

/** A copy of examples/colony with no cache. Without the package, it compiles only once `init` has added that. */
export function copyExample({ withPackage = true } = {}) {
  const copy = makeFolder();
  for (const folder of ["Assets", "Packages", "ProjectSettings", "OldSaves", "playproof.json"]) {
    cpSync(join(checkout, "examples/colony", folder), join(copy, folder), { recursive: true });
  }
  const manifest = JSON.parse(readFileSync(join(copy, "Packages/manifest.json"), "utf8"));
  manifest.dependencies["com.playproof.unity"] = withPackage ? `file:${join(checkout, "unity")}` : undefined;
  writeFiles(copy, { "Packages/manifest.json": manifest });
  return copy;
}
