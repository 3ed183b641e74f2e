// A program of its own, between Playproof and Unity or a game. However Playproof ends, SIGKILL included, the channel
// closes and this ends that program, which would otherwise go on changing the developer's saves.
// It also starts the .cmd files that npm makes on Windows, and keeps their arguments text.
import spawn from "cross-spawn";
import { messageOf } from "../failure.js";
import { stopTree } from "./process-tree.js";

export interface GuardOrder {
  executable: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** An entry of `env`, as `NAME=value`, that no other process has. It gives away a descendant that has cut all ties. */
  marker?: string;
  showsWindow?: boolean;
}

export type GuardReport =
  | { type: "started"; pid: number }
  | { type: "exited"; code?: number; signal?: string }
  | { type: "failed"; reason: string };

function report(message: GuardReport): void {
  // With a callback, a closed channel is no exception.
  process.send?.(message, () => {});
}

function guard({ executable, args, cwd, env, marker, showsWindow }: GuardOrder): void {
  const child = spawn(executable, args, {
    cwd,
    env,
    stdio: ["ignore", "inherit", "inherit"],
    // It leads a process group. On Windows it stays in Node's job object, which ends it if this process is killed.
    detached: process.platform !== "win32",
    windowsHide: !showsWindow,
  });
  child.on("error", (error) => report({ type: "failed", reason: error.message }));
  child.on("exit", (code, signal) => report({ type: "exited", code: code ?? undefined, signal: signal ?? undefined }));
  const { pid } = child;
  if (pid === undefined) return;
  report({ type: "started", pid });
  const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
  // No grace: the next run may already be putting the saves back.
  const end = (): unknown => stopTree(pid, { graceMs: 0, hasExited, marker }).finally(() => process.exit());
  for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, end);
}

process.once("message", (order: GuardOrder) => {
  try {
    if (process.connected) guard(order);
  } catch (error) {
    report({ type: "failed", reason: messageOf(error) });
  }
});
