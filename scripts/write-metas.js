// Gives each new file and folder of the Unity package a .meta file. An existing one is never changed, since users'
// projects refer to its GUID.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("../unity", import.meta.url));
const importers = {
  ".cs": "MonoImporter",
  ".asmdef": "AssemblyDefinitionImporter",
  ".json": "PackageManifestImporter",
  ".md": "TextScriptImporter",
};
const scriptSettings = ["serializedVersion: 2", "defaultReferences: []", "executionOrder: 0", "icon: {instanceID: 0}"];

for (const name of readdirSync(folder, { recursive: true })) {
  const path = join(folder, name);
  if (name.endsWith(".meta") || existsSync(`${path}.meta`)) continue;
  const settings = [
    "externalObjects: {}",
    ...(extname(name) === ".cs" ? scriptSettings : []),
    ...["userData: ", "assetBundleName: ", "assetBundleVariant: "],
  ];
  const lines = [
    "fileFormatVersion: 2",
    `guid: ${randomUUID().replaceAll("-", "")}`,
    ...(statSync(path).isDirectory() ? ["folderAsset: yes"] : []),
    `${importers[extname(name)] ?? "DefaultImporter"}:`,
    ...settings.map((line) => `  ${line}`),
  ];
  writeFileSync(`${path}.meta`, `${lines.join("\n")}\n`);
}
