import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { protectSaves, recoverSaves, warnOfPendingSaves } from "../../../src/editor/saves/protect.js";
import { userFolder } from "../../../src/shared/user-folder.js";
import { makeFolder, writeFiles } from "../../support/project.js";

export const support = fileURLToPath(new URL(".", import.meta.url));
/** The stand-ins for `reg` and `defaults` are shell scripts. */
export const onWindows = process.platform === "win32";
export const platforms = ["linux", "darwin", "win32"];

const hex = (text) => Buffer.from(`${text}\0`).toString("hex").match(/../g).join(",");
const base64 = (text) => Buffer.from(text).toString("base64");

/** How each system keeps string values, written apart from the product's own code. */
const systems = {
  linux: {
    folder: (company, product) => `.config/unity3d/${company}/${product}`,
    store: (company, product) => `.config/unity3d/${company}/${product}/prefs`,
    line: (key, value) => `\t<pref name="${key}" type="string">${base64(value)}</pref>\n`,
    wrap: (lines) => `<unity_prefs version_major="1" version_minor="1">\n${lines}</unity_prefs>\n`,
    entry: /name="(.*?)" type="string">(.*?)</g,
    decode: (text) => Buffer.from(text, "base64").toString(),
  },
  darwin: {
    folder: (company, product) => `Library/Application Support/${company}/${product}`,
    store: (company, product) => `store/unity.${company}.${product}`,
    line: (key, value) => `<key>${key}</key><string>${value}</string>\n`,
    entry: /<key>(.*?)<\/key>\s*<string>(.*?)</g,
    decode: (text) => text,
  },
  win32: {
    folder: (company, product) => `AppData/LocalLow/${company}/${product}`,
    store: (company, product) => `store/HKEY_CURRENT_USER\\Software\\Unity\\UnityEditor\\${company}\\${product}`,
    line: (key, value) => `"${key}_h177"=hex:${hex(value)}\n`,
    entry: /"(.*?)_h177"=hex:((?:\w\w|,|\\\s+)*)/g,
    decode: (text) => Buffer.from(text.replace(/\W/g, "").slice(0, -2), "hex").toString(),
  },
};

/** A home folder of the given system, and a project in it. */
export function makeMachine(platform = "linux", { companyName = "Små Spel", productName = "Colony" } = {}) {
  const home = makeFolder({ "game/Assets/.keep": "", "worktree/Assets/.keep": "" });
  mkdirSync(join(home, "store"));
  const env = { HOME: home, SystemRoot: support, PATH: `${join(support, "bin")}:${process.env.PATH}` };
  const host = { platform, env, home };
  const project = { root: join(home, "game"), companyName, productName };
  const system = systems[platform];
  const saves = join(home, system.folder(companyName, productName));
  const store = join(home, system.store(companyName, productName));
  const { signal } = new AbortController();
  const machine = {
    home,
    host,
    project,
    saves,
    store,
    problems: [],
    progress: [],
    codes: () => machine.problems.map(({ code }) => code),
    write: (files) => writeFiles(saves, files),
    read: (name) => (existsSync(join(saves, name)) ? readFileSync(join(saves, name), "utf8") : undefined),
    prefsText(values) {
      const lines = Object.entries(values).map(([key, value]) => system.line(key, value));
      return system.wrap?.(lines.join("")) ?? lines.join("");
    },
    setPrefs: (values, file = store) => writeFiles("/", { [file]: machine.prefsText(values) }),
    /** Of the store, or of a copy that Playproof made. */
    prefs(file = store) {
      const text = existsSync(file) ? readFileSync(file, file.endsWith(".reg") ? "utf16le" : "utf8") : "";
      return Object.fromEntries([...text.matchAll(system.entry)].map(([, key, value]) => [key, system.decode(value)]));
    },
    /** The paths of the files in `pending`, `kept`, `set-aside` or `scratch`. */
    shelf(name) {
      const state = join(userFolder(host), "saves");
      const all = existsSync(state) ? readdirSync(state, { recursive: true }) : [];
      const paths = all.filter((path) => path.split("/")[1] === name).map((path) => join(state, path));
      return paths.filter((path) => lstatSync(path).isFile());
    },
    contents: (name) => machine.shelf(name).map((path) => readFileSync(path, "utf8")),
    protect({ project: other, ...options } = {}) {
      const onProblem = (problem) => machine.problems.push(problem);
      const onProgress = (text) => machine.progress.push(text);
      const defaults = { runId: "run-1", allowUnprotected: false, signal, onProblem, onProgress };
      return protectSaves({ ...project, ...other }, { ...defaults, ...options }, host);
    },
    /** A whole run, in which `tests` does what the game's tests would. */
    async run(tests, options = {}) {
      const protection = await machine.protect(options);
      await tests();
      await protection.restore({ testsMayStillRun: false });
    },
    /** Leaves a backup pending, as a kill does. */
    async interrupt(options = {}) {
      await (await machine.protect(options)).restore({ testsMayStillRun: true });
      machine.problems.length = 0;
    },
    recover: (options = {}) => recoverSaves(project, { signal, ...options }, host),
    warnings: () => warnOfPendingSaves(project, host),
  };
  return machine;
}

/** All that a restore must bring back. */
export function pictureOf(path) {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) return { link: readlinkSync(path) };
  const stamps = { mode: stats.mode, modified: stats.mtimeMs };
  if (stats.isFile()) return { ...stamps, content: readFileSync(path, "latin1") };
  return { ...stamps, ...Object.fromEntries(readdirSync(path).map((name) => [name, pictureOf(join(path, name))])) };
}
