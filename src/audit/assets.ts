import { lstatSync, readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { isIgnored, listAssets } from "../project/scan.js";
import type { Survey } from "../project/survey.js";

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
  /** The files and folders that Unity keeps a .meta file for. */
  paths: string[];
  withoutMeta: string[];
  metas: Meta[];
}

/** Unity takes such a folder for one asset. */
const INSIDE_BUNDLE = /\.(bundle|framework|xcframework|plugin|androidlib|androidpack|app)[\\/]./i;

export function readAssets({ roots, files }: Survey): Assets {
  const own = roots.filter((root) => !root.package?.cached);
  const listed = own.flatMap(({ folder }) => {
    const { files: inside, folders } = listAssets(files, folder);
    // A bare package has Playproof's own output beside its assets.
    const isOurs = (path: string): boolean => /^(Library(\/|$)|playproof[^/]*\.json$)/.test(files.name(path));
    return [...inside, ...folders].filter((path) => !INSIDE_BUNDLE.test(path.slice(folder.length)) && !isOurs(path));
  });
  const isMeta = (path: string): boolean => extname(path).toLowerCase() === ".meta";
  const known = new Set(listed.map((path) => path.toLowerCase()));
  const paths = listed.filter((path) => !isMeta(path) && extname(path).toLowerCase() !== ".tmp").sort();
  return {
    paths,
    withoutMeta: paths.filter((path) => !known.has(`${path}.meta`.toLowerCase())),
    metas: listed
      .filter(isMeta)
      .sort()
      .flatMap((path) => {
        const asset = path.slice(0, -".meta".length);
        if (isIgnored(basename(asset))) return [];
        const assetExists = known.has(asset.toLowerCase()) || lstatSync(asset, { throwIfNoEntry: false }) !== undefined;
        return [{ path, asset, assetExists, ...readMeta(path) }];
      }),
  };
}

/** The GUIDs of the scripts in cached packages. */
export function cachedScriptGuids({ roots }: Survey): string[] {
  const scripts = roots.filter((root) => root.package?.cached).flatMap(({ imported }) => imported.scripts);
  const metas = scripts.map((script) => `${script}.meta`).filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  return metas.flatMap((path) => readMeta(path).guid ?? []);
}

function readMeta(path: string): Pick<Meta, "guid" | "line" | "isOfFolder"> {
  const text = new TextDecoder().decode(readFileSync(path));
  const match = /^[ \t]*guid[ \t]*:[ \t]*["']?([0-9a-f]{32})\b/im.exec(text);
  return {
    guid: /^<{7} /m.test(text) ? undefined : match?.[1]?.toLowerCase(),
    line: text.slice(0, match?.index ?? 0).split("\n").length,
    isOfFolder: /^folderAsset\s*:\s*yes/im.test(text),
  };
}
