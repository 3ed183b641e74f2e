import { createHash } from "node:crypto";
import { join } from "node:path";
import { isFolder } from "../../project/files.js";
import type { UnityProject } from "../../project/model.js";
import { findWorldsSdk } from "../../project/vrchat/sdk.js";
import { folderFrom, type Host } from "../../shared/user-folder.js";
import type { PrefPlace } from "./pref-store.js";

export type GameNames = Pick<UnityProject, "companyName" | "productName">;

/** Every place where some version of the Editor may keep this game's data. Most of them will not exist. */
export interface Places {
  folders: string[];
  prefs: PrefPlace[];
}

type Spell = (name: string) => string;
type Pair = [company: string, product: string];

const asWritten: Spell = (name) => name;
const withoutAccents: Spell = (name) =>
  name
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .normalize();
const underscore = (pattern: RegExp) => (name: string) => name.replace(pattern, "_");

/** Unity does not document how it turns a name into a file name. Each row is one choice that it may make. */
const CHOICES: Spell[][] = [
  [asWritten, (name) => name.trim()],
  [asWritten, underscore(/["\\*/:<>?|\p{Cc}]/gu), underscore(/[$%&\\/:<>|~]/g), underscore(/\//g)],
  [asWritten, underscore(/\.$/), underscore(/\./g)],
  [asWritten, withoutAccents],
];

function spellings({ companyName, productName }: GameNames): Pair[] {
  let pairs: Pair[] = [[companyName, productName]];
  for (const spells of CHOICES) {
    pairs = pairs.flatMap(([company, product]) => spells.map((spell): Pair => [spell(company), spell(product)]));
  }
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
}

/** Anything else, as a part of a path, would name a wider folder. */
const isAName = (name: string) => /[^.\s]/.test(name);
const isFileName = (name: string) => isAName(name) && !/[/\0]/.test(name);
const isWindowsFileName = (name: string) => isAName(name) && !/["\\*/:<>?|\p{Cc}]/u.test(name);
const isRegistryPath = (name: string) => name.split("\\").every(isAName) && !/\p{Cc}/u.test(name);
const unique = (values: string[]) => [...new Set(values)];

export function placesOf(names: GameNames, host: Host): Places {
  for (const setting of ["companyName", "productName"] as const) {
    if (isAName(names[setting])) continue;
    throw new Error(`${setting} in Player Settings is "${names[setting]}", which names no folder of the game's own`);
  }
  const spelled = (isValid: (name: string) => boolean) => spellings(names).filter((pair) => pair.every(isValid));
  if (host.platform === "win32") {
    const asWindowsOpens = (name: string) => name.replace(/[. ]+$/, "");
    const localLow = join(host.home, "AppData", "LocalLow");
    return {
      folders: unique(spelled(isWindowsFileName).map((pair) => join(localLow, ...pair.map(asWindowsOpens)))),
      prefs: spelled(isRegistryPath).map((pair) => ({
        kind: "registry",
        address: ["HKEY_CURRENT_USER\\Software\\Unity\\UnityEditor", ...pair].join("\\"),
      })),
    };
  }
  const pairs = spelled(isFileName);
  if (host.platform === "darwin") {
    const library = join(host.home, "Library");
    const domains = (prefix: string) => unique(pairs.map((pair) => [prefix, ...pair].join(".")));
    return {
      folders: [
        ...pairs.map((pair) => join(library, "Application Support", ...pair)),
        ...domains("unity").map((domain) => join(library, "Application Support", domain)),
        ...pairs.map((pair) => join(library, "Caches", ...pair)),
      ],
      prefs: [...domains("unity"), ...domains("com")].map((address) => ({ kind: "defaults", address })),
    };
  }
  // An Editor that the Hub started may not have this shell's variables.
  const config = unique([folderFrom(host, "XDG_CONFIG_HOME", ".config"), join(host.home, ".config")]);
  const data = [folderFrom(host, "XDG_DATA_HOME", ".local", "share"), join(host.home, ".local", "share")];
  const folders = unique([...config, ...data]).flatMap((base) => pairs.map((pair) => join(base, "unity3d", ...pair)));
  const nameless = config.map((base) => join(base, "unity3d", "unknown", "unknown"));
  return {
    folders,
    prefs: unique([...folders, ...nameless]).map((folder) => ({
      kind: "file",
      address: join(folder, "prefs"),
      isShared: !folders.includes(folder),
    })),
  };
}

/** With the folder in which VRChat's ClientSim saves, for a world. */
export function placesInEditor(project: GameNames & Pick<UnityProject, "root">, host: Host): Places {
  const [places, storage] = [placesOf(project, host), join(project.root, "ClientSimStorage")];
  return isFolder(storage) || findWorldsSdk(project.root)
    ? { ...places, folders: [...places.folders, storage] }
    : places;
}

/** The same for a built game, which keeps its PlayerPrefs apart from the Editor's, and on macOS goes by its bundle identifier. */
export function placesOfBuiltGame(names: GameNames, host: Host, bundleId?: string): Places {
  const { folders, prefs } = placesOf(names, host);
  if (host.platform === "win32") {
    return {
      folders,
      prefs: prefs.map((place) => ({ ...place, address: place.address.replace("\\Unity\\UnityEditor", "") })),
    };
  }
  if (!bundleId || !isFileName(bundleId) || prefs.some(({ address }) => address === bundleId))
    return { folders, prefs };
  return {
    folders: unique([...folders, join(host.home, "Library", "Application Support", bundleId)]),
    prefs: [...prefs, { kind: "defaults", address: bundleId }],
  };
}

/** A folder name that is the same for any two projects whose names may be spelled alike on disk. */
export function gameKey({ companyName, productName }: GameNames, platform: NodeJS.Platform): string {
  const ignoresCase = platform === "win32" || platform === "darwin";
  const folded = [companyName, productName].map((name) =>
    withoutAccents(ignoresCase ? name.toLowerCase() : name)
      .replace(/["\\*/:<>?|$%&~.\p{Cc}]/gu, "_")
      .replace(/^[\s_]+|[\s_]+$/g, ""),
  );
  const digest = createHash("sha256").update(JSON.stringify(folded)).digest("hex").slice(0, 12);
  return [...folded.map((name) => name.replace(/\W+/g, "_").slice(0, 20)), digest].join("-");
}

const NOT_SAVES = [
  /^(Player(-prev)?\.log|output_log\.txt|TestResults\.xml|PerformanceTestResults\.(json|xml))$/,
  /^Unity\/(ShaderVariantAnalytics|[^/]+\/(Editor\/)?(Analytics|Insights))$/,
  /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/,
];

/** What Unity and the system write beside saves, and may hold open. `path` is from the save folder, with slashes. */
export function belongsToOthers(path: string): boolean {
  return NOT_SAVES.some((pattern) => pattern.test(path));
}
