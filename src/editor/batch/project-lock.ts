import { closeSync, existsSync, openSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../shared/failure.js";
import { orUndefined } from "../../shared/or-undefined.js";
import { PlayproofError } from "../../shared/problem.js";
import { linuxProcessIds, toolOutput } from "../../shared/process/process-tree.js";
import { ALREADY_OPEN_HINT } from "./diagnose.js";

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

export async function refuseOpenProject(root: string): Promise<void> {
  const holder = await lockHolder(root);
  if (!holder) return;
  throw new PlayproofError("broken", {
    code: "editor-already-open",
    message: `Another Editor${holder.pid ? ` (process ${holder.pid})` : ""} has the project open.`,
    hint: ALREADY_OPEN_HINT,
  });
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
  if (!UNITY_COMMAND.test(orUndefined(() => readFileSync(`${folder}/cmdline`, "utf8")) ?? "")) return false;
  const descriptors = orUndefined(() => readdirSync(`${folder}/fd`)) ?? [];
  return descriptors.some((descriptor) => orUndefined(() => readlinkSync(`${folder}/fd/${descriptor}`)) === file);
}

async function byLsof(file: string): Promise<string | undefined> {
  for (const pid of (await toolOutput("lsof", ["-t", "--", file]))?.match(/\d+/g) ?? []) {
    if (UNITY_COMMAND.test((await toolOutput("ps", ["-ww", "-o", "command=", "-p", pid])) ?? "")) return pid;
  }
  return undefined;
}
