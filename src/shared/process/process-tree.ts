import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { errorCode } from "../failure.js";
import { orUndefined } from "../or-undefined.js";

interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
}

export interface StopOptions {
  /** How long the tree has to end by itself after it is asked to. With 0 it is not asked. */
  graceMs: number;
  /** On Windows the id of a process that has ended may already be another's. */
  hasExited(): boolean;
  marker?: string;
  platform?: NodeJS.Platform;
}

const POLL_MS = 50;
const FORCED_MS = 10_000;
const TOOL_TIMEOUT_MS = 15_000;

/** The output of a system tool, or undefined if it fails. */
export function toolOutput(command: string, args: string[]): Promise<string | undefined> {
  return promisify(execFile)(command, args, { timeout: TOOL_TIMEOUT_MS, windowsHide: true }).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

/** Ends a process that we started as a group's leader, and its descendants. True when all are known to be gone. */
export async function stopTree(root: number, options: StopOptions): Promise<boolean> {
  const { graceMs, hasExited, marker, platform = process.platform } = options;
  if (platform === "win32") {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    const args = ["/pid", String(root), "/t"];
    // A process with no window refuses the polite form at once.
    if (!hasExited() && graceMs > 0 && (await toolOutput(taskkill, args)) !== undefined)
      await until(hasExited, graceMs);
    if (!hasExited()) await toolOutput(taskkill, [...args, "/f"]);
    return until(hasExited, FORCED_MS);
  }
  let members = new Set<number>();
  const sweep = async (signal?: NodeJS.Signals): Promise<boolean> => {
    const table = await listProcesses(platform);
    if (!table) return !send(-root, signal ?? 0);
    members = treeOf(root, new Set([...members, ...bearersOf(marker)]), table);
    if (signal) for (const pid of members) send(pid, signal);
    return members.size === 0;
  };
  if (graceMs > 0 && ((await sweep("SIGTERM")) || (await until(sweep, graceMs)))) return true;
  return until(() => sweep("SIGKILL"), FORCED_MS);
}

/** What is left of a tree whose root has ended. Windows does not tell. */
export async function survivorsOf(root: number, marker?: string, platform = process.platform): Promise<Set<number>> {
  const table = platform === "win32" ? undefined : await listProcesses(platform);
  return treeOf(root, new Set(bearersOf(marker)), table ?? []);
}

/** Only Linux shows a process's environment. */
function bearersOf(marker: string | undefined): number[] {
  const bears = (pid: string) => orUndefined(() => readFileSync(`/proc/${pid}/environ`).includes(`${marker}\0`));
  return marker ? linuxProcessIds().filter(bears).map(Number) : [];
}

/** The group, and whatever descends from it. One that left the group is remembered when its parent ends first. */
function treeOf(root: number, known: Set<number>, table: ProcessRow[]): Set<number> {
  const members = new Set(table.filter(({ pid, group }) => group === root || known.has(pid)).map(({ pid }) => pid));
  for (const member of members) {
    for (const { pid, parent } of table) if (parent === member) members.add(pid);
  }
  return members;
}

/** Without zombies, which a container's first process may never collect. */
async function listProcesses(platform: NodeJS.Platform): Promise<ProcessRow[] | undefined> {
  const lines =
    platform === "linux"
      ? linuxProcessIds().map(linuxStatus)
      : (await toolOutput("ps", ["-A", "-o", "pid=", "-o", "stat=", "-o", "ppid=", "-o", "pgid="]))?.split("\n");
  if (!lines?.length) return undefined;
  return lines
    .map((line) => line.trim().split(/\s+/, 4))
    .filter(([, state]) => state && !state.startsWith("Z"))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

/** Containers often have no `ps`. */
export function linuxProcessIds(): string[] {
  try {
    return readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  } catch {
    return [];
  }
}

function linuxStatus(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\)/s, "");
  } catch {
    return "";
  }
}

/** False if there is no such process. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

async function until(isDone: () => boolean | Promise<boolean>, limitMs: number): Promise<boolean> {
  const end = performance.now() + limitMs;
  while (!(await isDone())) {
    if (performance.now() > end) return false;
    await delay(POLL_MS);
  }
  return true;
}
