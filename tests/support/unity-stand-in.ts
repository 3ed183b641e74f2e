// A stand-in for the Unity executable, for tests only. It is not Unity, and proves nothing about Unity.
//
//   const unity = makeUnity({ tests: [{ assembly: "Game.Tests", name: "Game.HudTests.Opens", outcome: "failed" }] });
//   await playproof(["test", "--editor", "--unity", unity.executable, project], { env: unity.env });
//   expect(unity.ran()).toEqual(["Game.HudTests.Opens"]);
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { makeFolder, writeFiles } from "./project.js";

export interface ScriptedTest {
  /** The full name. */
  name: string;
  /** Default `Assembly-CSharp-Editor`. */
  assembly?: string;
  mode?: "edit" | "play";
  /** Default: the name up to the last dot before any bracket. */
  fixture?: string;
  method?: string;
  outcome?: "passed" | "failed" | "error" | "ignored" | "inconclusive";
  explicit?: boolean;
  categories?: string[];
  message?: string;
  stackTrace?: string;
  output?: string;
  /** Side effects, in this order. Paths are absolute or relative to the project. */
  deletes?: string[];
  writes?: Record<string, string>;
  logs?: string;
  /** It never returns, or takes the Editor down. */
  ends?: "hang" | "crash";
}

type Moment = "starting" | "loading" | "testing" | "quitting";

export interface UnityScript {
  tests?: ScriptedTest[];
  /** What the log announces. Default: the version of the project that it opens. */
  version?: string;
  /** Fixture name to the message of its failed one-time tear-down. */
  failedTearDowns?: Record<string, string>;
  /** `quitting` is after the results are written. */
  crashWhile?: Moment;
  hangWhile?: Moment;
  ignoresSigterm?: boolean;
  /** Starts two processes that never end, one of them outside its process group. */
  children?: boolean;
  noLicence?: boolean;
  /** Lines such as `Assets/A.cs(1,2): error CS0103: …`. */
  compileErrors?: string[];
  /** Copies this file to the log and exits, with no results. */
  replayLog?: string;
  /** Copies this file to the results path. */
  replayResults?: string;
  results?: "none" | "truncated";
  exitCode?: number;
  /** Megabytes of chatter in the log while it loads. */
  logMegabytes?: number;
  /** Without `-runTests` it stays open until it is ended. It first starts this, with its own environment. */
  whileOpen?: [command: string, ...args: string[]];
}

/** The stand-in is a script, which Windows does not start as a program. */
export const standInRuns = process.platform !== "win32";

const program = fileURLToPath(new URL("./unity-stand-in-program.cjs", import.meta.url));

/** With `installedAs`, Playproof finds it under that version in Unity Hub's folders, given `env`. */
export function makeUnity(script: UnityScript = {}, { installedAs = "", home = makeFolder() } = {}) {
  const isMac = process.platform === "darwin";
  const install = installedAs ? join(home, "Unity/Hub/Editor", installedAs) : makeFolder();
  const relative = isMac ? "Unity.app/Contents/MacOS/Unity" : "Editor/Unity";
  const executable = join(install, relative);
  writeFiles(install, {
    [relative]: `#!/usr/bin/env node\nrequire(${JSON.stringify(program)})(${JSON.stringify(install)});\n`,
    "package.json": { type: "commonjs" },
    "script.json": script,
  });
  chmodSync(executable, 0o755);
  if (installedAs && isMac) {
    const root = JSON.stringify(join(home, "Unity/Hub/Editor"));
    writeFiles(home, { "Library/Application Support/UnityHub/secondaryInstallPath.json": root });
  }
  const journal = join(install, "journal.jsonl");
  const entries = () =>
    existsSync(journal) ? readFileSync(journal, "utf8").split("\n").slice(0, -1).map(JSON.parse) : [];
  const launches = () =>
    entries()
      .filter(({ args }) => args)
      .map(({ pid, parent, args }) => {
        const own = entries().filter((entry) => entry.pid === pid);
        return {
          pid,
          parent,
          args,
          ran: own.flatMap(({ ran }) => ran ?? []),
          children: own.flatMap(({ child }) => child ?? []),
        };
      });
  return {
    executable,
    home,
    /** Points every per-user folder into `home`. */
    env: {
      HOME: home,
      USERPROFILE: home,
      APPDATA: join(home, "AppData/Roaming"),
      LOCALAPPDATA: join(home, "AppData/Local"),
      XDG_CONFIG_HOME: join(home, ".config"),
      XDG_DATA_HOME: join(home, ".local/share"),
      XDG_STATE_HOME: join(home, ".local/state"),
      XDG_CACHE_HOME: join(home, ".cache"),
    },
    /** For the launches from now on. */
    rescript: (next: UnityScript) => writeFiles(install, { "script.json": next }),
    /** Each with `pid`, `parent`, `args`, `children` (ids) and `ran` (`{ assembly, name }` of each test that it began). */
    launches,
    /** The names of the tests that were begun, over all launches. Skipped tests are not among them. */
    ran: () => launches().flatMap(({ ran }) => ran.map(({ name }) => name)),
    /** The ids of its processes that are alive. */
    running: () => launches().flatMap(({ pid, children }) => [pid, ...children].filter(isAlive)),
  };
}

/** A developer's Editor that holds the project's lock until it is killed or the test ends. */
export async function holdProjectOpen(project) {
  const editor = spawn(makeUnity().executable, ["-projectPath", project], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void editor.kill("SIGKILL"));
  await once(editor.stdout, "data");
  return editor;
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
