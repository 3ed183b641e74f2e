import { closeSync, existsSync, openSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../shared/failure.js";
import { linuxProcessIds, toolOutput } from "./process-tree.js";

const UNITY_COMMAND = /(^|\/)Unity(\s|\0|$)/;

/**
 * The Editor that has the project open, if one can be seen. A crash leaves the lock file behind, so only a process
 * that holds it open counts. An Editor that is missed here makes the next one refuse, which its log shows.
 */
export async function lockHolder(root: string, platform = process.platform): Promise<{ pid?: number } | undefined> {
  const lock = join(root, "Temp", "UnityLockfile");
  if (!existsSync(lock)) return undefined;
  if (platform === "win32") return isBusy(lock) ? {} : undefined;
  const file = realpathSync(lock);
  const pid = platform === "linux" ? linuxProcessIds().find((id) => isUnityHolding(id, file)) : await byLsof(file);
  return pid === undefined ? undefined : { pid: Number(pid) };
}

function isBusy(file: string): boolean {
  try {
    closeSync(openSync(file, "r+"));
    return false;
  } catch (error) {
    return errorCode(error) === "EBUSY";
  }
}

function isUnityHolding(pid: string, file: string): boolean {
  const folder = `/proc/${pid}`;
  // Another user's process cannot be read, and a process or a descriptor may go at any moment.
  if (!UNITY_COMMAND.test(attempt(() => readFileSync(`${folder}/cmdline`, "utf8")) ?? "")) return false;
  const descriptors = attempt(() => readdirSync(`${folder}/fd`)) ?? [];
  return descriptors.some((descriptor) => attempt(() => readlinkSync(`${folder}/fd/${descriptor}`)) === file);
}

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function byLsof(file: string): Promise<string | undefined> {
  for (const pid of (await toolOutput("lsof", ["-t", "--", file]))?.match(/\d+/g) ?? []) {
    if (UNITY_COMMAND.test((await toolOutput("ps", ["-ww", "-o", "command=", "-p", pid])) ?? "")) return pid;
  }
  return undefined;
}
