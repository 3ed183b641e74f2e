import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { isIgnored, listAssets } from "../project/scan.js";
import type { Survey } from "../project/survey.js";
import { lineNumberAt } from "../shared/wording.js";

/** A .meta file of the user's own. Paths are absolute. */
export interface Meta {
  path: string;
  asset: string;
  assetExists: boolean;
  isOfFolder: boolean;
  /** In lower case. Absent when the file has no valid one. */
  guid?: string;
  line: number;
}

export interface Assets {
  scenesAndPrefabs: string[];
  withoutMeta: string[];
  metas: Meta[];
}

/** Unity takes such a folder for one asset. */
const INSIDE_BUNDLE = /\.(bundle|framework|xcframework|plugin|androidlib|androidpack|app)[\\/]./i;

export function readAssets(survey: Survey): Assets {
  const listings = survey.roots.filter((root) => !root.package?.cached).map(({ folder }) => listOwn(folder, survey));
  const files = listings.flatMap((each) => each.files).sort();
  const folders = listings.flatMap((each) => each.folders);
  const known = new Set([...files, ...folders].map((path) => path.toLowerCase()));
  const needingMeta = [...files.filter((path) => !/\.(meta|tmp)$/i.test(path)), ...folders];
  return {
    scenesAndPrefabs: files.filter((path) => /\.(unity|prefab)$/i.test(path)),
    withoutMeta: needingMeta.filter((path) => !known.has(`${path}.meta`.toLowerCase())).sort(),
    metas: files.flatMap((path) => {
      const asset = path.slice(0, -".meta".length);
      if (!/\.meta$/i.test(path) || isIgnored(basename(asset))) return [];
      const assetExists = known.has(asset.toLowerCase()) || existsSync(asset);
      return [{ path, asset, assetExists, ...readMeta(path) }];
    }),
  };
}

function listOwn(top: string, { files }: Survey): ReturnType<typeof listAssets> {
  // A bare package has Playproof's own files beside its assets.
  const isOurs = (path: string): boolean => /^(Library(\/|$)|playproof[^/]*\.json$)/.test(files.name(path));
  const isAsset = (path: string): boolean =>
    !INSIDE_BUNDLE.test(path.slice(top.length)) && (top !== files.root || !isOurs(path));
  const listed = listAssets(files, top);
  return { files: listed.files.filter(isAsset), folders: listed.folders.filter(isAsset) };
}

/** The GUIDs of the scripts in cached packages. */
export function cachedScriptGuids({ roots }: Survey): string[] {
  const scripts = roots.filter((root) => root.package?.cached).flatMap(({ imported }) => imported.scripts);
  const metas = scripts.map((script) => `${script}.meta`).filter(existsSync);
  return metas.flatMap((path) => readMeta(path).guid ?? []);
}

function readMeta(path: string): Pick<Meta, "guid" | "line" | "isOfFolder"> {
  const text = new TextDecoder().decode(readFileSync(path));
  const match = /^[ \t]*guid[ \t]*:[ \t]*["']?([0-9a-f]{32})\b/im.exec(text);
  return {
    guid: /^<{7} /m.test(text) ? undefined : match?.[1]?.toLowerCase(),
    line: lineNumberAt(text, match?.index ?? 0),
    isOfFolder: /^folderAsset\s*:\s*yes/im.test(text),
  };
}
