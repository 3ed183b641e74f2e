// Gives each new file and folder of the Unity package a .meta file. An existing one is never changed, since users'
// projects refer to its GUID. Run `npm run build` first.
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { metaText } from "../dist/node/operations/init/meta-file.js";

const folder = fileURLToPath(new URL("../unity", import.meta.url));

for (const name of readdirSync(folder, { recursive: true })) {
  const path = join(folder, name);
  if (name.endsWith(".meta") || existsSync(`${path}.meta`)) continue;
  writeFileSync(`${path}.meta`, metaText(path, statSync(path).isDirectory() ? "folder" : "file"));
}
