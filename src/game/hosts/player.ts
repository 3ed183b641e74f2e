import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { graphicsArguments } from "../../editor/batch/unity-process.js";
import { type Places, placesOfBuiltGame } from "../../editor/saves/places.js";
import { type ProtectedSaves, protectSaves } from "../../editor/saves/protect.js";
import type { UnityProject } from "../../project/model.js";
import { readProject } from "../../project/read.js";
import { usageError } from "../../shared/failure.js";
import { orUndefined } from "../../shared/or-undefined.js";
import { thisHost } from "../../shared/user-folder.js";
import type { Host, HostOptions } from "./host.js";
import { Leases } from "./leases.js";
import { launchProcess } from "./process.js";

/** Several players of one game share its saves, and so one backup, which the last to end restores. */
const backups = new Leases<ProtectedSaves>((saves) => saves.restore({ testsMayStillRun: false }));

/** A development build. Only on Linux can its saves be moved to the sandbox. */
export async function playerHost(options: HostOptions, machine = thisHost()): Promise<Host> {
  const { root, config, sandbox } = options;
  if (!config.player)
    throw usageError("No player is configured.", "Set game.player in playproof.json, or give --player.");
  const path = resolve(root, config.player);
  if (!existsSync(path)) throw usageError(`The player ${path} does not exist.`, "Build it with Development Build on.");
  const { executable, bundleId } = openBundle(path);
  const noDisplay = graphicsArguments(machine.platform, machine.env);
  const args = ["-logFile", "-", ...(noDisplay.length > 0 ? ["-batchmode", ...noDisplay] : [])];
  const launchWith = (env: NodeJS.ProcessEnv) => async (folder: string) =>
    launchProcess(folder, { executable, args, cwd: dirname(path), env, showsWindow: true });
  if (machine.platform === "linux") {
    return {
      safeFolders: [sandbox],
      launch: launchWith({ XDG_CONFIG_HOME: sandbox, XDG_DATA_HOME: sandbox }),
      async close() {},
    };
  }
  const project = await readProject(root);
  const places = placesOfBuiltGame(project, machine, bundleId);
  return {
    safeFolders: places.folders,
    launch: launchWith({}),
    close: await shareBackup(project, places, options, machine),
  };
}

function openBundle(path: string): { executable: string; bundleId?: string } {
  const [program] = orUndefined(() => readdirSync(join(path, "Contents/MacOS"))) ?? [];
  if (!program) return { executable: path };
  const plist = orUndefined(() => readFileSync(join(path, "Contents/Info.plist"), "utf8")) ?? "";
  const bundleId = /<key>CFBundleIdentifier<\/key>\s*<string>([\w.-]+)</.exec(plist)?.[1];
  return { executable: join(path, "Contents/MacOS", program), bundleId };
}

async function shareBackup(project: UnityProject, places: Places, options: HostOptions, machine = thisHost()) {
  const protection = { ...options, places, runId: randomUUID(), allowUnprotected: options.allowUnprotectedSaves };
  return (await backups.take(project.root, () => protectSaves(project, protection, machine))).leave;
}
