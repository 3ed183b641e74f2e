import { randomUUID } from "node:crypto";
import { extname } from "node:path";

const IMPORTERS: Record<string, string> = {
  ".cs": "MonoImporter",
  ".asmdef": "AssemblyDefinitionImporter",
  ".json": "PackageManifestImporter",
  ".md": "TextScriptImporter",
};
const SCRIPT_SETTINGS = ["serializedVersion: 2", "defaultReferences: []", "executionOrder: 0", "icon: {instanceID: 0}"];

/** The .meta file of a new asset, with a fresh GUID. */
export function metaText(path: string, kind: "file" | "folder"): string {
  const extension = kind === "file" ? extname(path) : "";
  const settings = [
    "externalObjects: {}",
    ...(extension === ".cs" ? SCRIPT_SETTINGS : []),
    ...["userData: ", "assetBundleName: ", "assetBundleVariant: "],
  ];
  const lines = [
    "fileFormatVersion: 2",
    `guid: ${randomUUID().replaceAll("-", "")}`,
    ...(kind === "folder" ? ["folderAsset: yes"] : []),
    `${IMPORTERS[extension] ?? "DefaultImporter"}:`,
    ...settings.map((line) => `  ${line}`),
  ];
  return `${lines.join("\n")}\n`;
}
