import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { projectPath } from "../../project/files.js";
import { fileProblem } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { diagnose, type Ending, type UnityExit } from "./diagnose.js";
import type { GuardOrder, GuardReport } from "./guard.js";
import { LogFollower } from "./log-follower.js";
import { stopTree } from "./process-tree.js";
import { UnityLog } from "./unity-log.js";

export interface UnityProcessOptions {
  executable: string;
  /** The project's folder. */
  root: string;
  /** These follow `-batchmode`, `-projectPath` and `-logFile`. */
  args?: string[];
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** From `makeLaunchFolder`, for a caller that needs it beforehand. */
  folder?: string;
}

/** Found from the package's entry, so that it is the built one even when this file runs from source. */
const GUARD = join(createRequire(import.meta.url).resolve("playproof"), "../editor/batch/guard.js");
const LAUNCHES = "Library/Playproof/batch";
const KEPT_LAUNCHES = 10;
const GRACE_MS = 5000;
const POLL_MS = 50;

/** A new folder for one launch's log and results, so that no other launch's can be taken for them. */
export function makeLaunchFolder(root: string): string {
  const parent = join(root, LAUNCHES);
  try {
    mkdirSync(parent, { recursive: true });
    return mkdtempSync(join(parent, `${new Date().toISOString().replace(/[-:.]/g, "")}-`));
  } catch (error) {
    throw new PlayproofError("broken", fileProblem("write", parent, error));
  }
}

export function pruneLaunchFolders(root: string): void {
  try {
    const names = readdirSync(join(root, LAUNCHES)).filter((name) => /^\d{8}T\d{9}Z-/.test(name));
    for (const name of names.sort().slice(0, -KEPT_LAUNCHES)) rmSync(join(root, LAUNCHES, name), { recursive: true });
  } catch {
    // There are none yet, or one is open in a viewer and goes next time.
  }
}

/** With no display, Unity on Linux starts only without graphics. Elsewhere tests that render must keep theirs. */
export function graphicsArguments(platform = process.platform, env = process.env): string[] {
  return platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY ? ["-nographics"] : [];
}

/** Unity in batch mode on a project, from construction until `stop`. It also ends when this process does. */
export class UnityProcess {
  readonly log = new UnityLog();
  /** Settles when Unity has ended, what it left is ended too, and the log is read. It never rejects. */
  readonly ended: Promise<void>;
  hasEnded = false;
  /** When the log last grew, by `performance.now()`. */
  lastOutputAt = performance.now();

  private readonly logFile: string;
  private readonly outputFile: string;
  private readonly guard: ChildProcess;
  private pid?: number;
  private exit?: UnityExit;
  private startFault?: string;
  private guardIsGone = false;
  private stopping = false;
  private graceMs = GRACE_MS;
  private treeIsGone = false;

  constructor(private readonly options: UnityProcessOptions) {
    const { executable, root, args = [], env, folder = makeLaunchFolder(root) } = options;
    this.logFile = join(folder, "Editor.log");
    this.outputFile = join(folder, "output.log");
    const output = openSync(this.outputFile, "a");
    // Detached, so that a signal to Playproof's whole group does not take the guard with it.
    this.guard = spawn(process.execPath, [GUARD], {
      stdio: ["ignore", output, output, "ipc"],
      detached: true,
      // A debugger's options are meant for Playproof, and could keep the guard from starting.
      env: { ...process.env, NODE_OPTIONS: "" },
      windowsHide: true,
    });
    closeSync(output);
    this.guard.on("message", (report: GuardReport) => {
      if (report.type === "started") this.pid = report.pid;
      else if (report.type === "exited") this.exit = { code: report.code, signal: report.signal };
      else this.startFault = report.reason;
    });
    this.guard.on("error", (error) => {
      this.startFault ??= error.message;
    });
    this.guard.on("disconnect", () => {
      this.guardIsGone = true;
    });
    const order: GuardOrder = {
      executable,
      args: ["-batchmode", ...graphicsArguments(), "-projectPath", root, "-logFile", this.logFile, ...args],
      cwd: root,
      env: { ...process.env, ...env },
    };
    this.guard.send?.(order, () => {});
    this.ended = this.follow();
  }

  /** Unity itself is gone, though its log may not be read yet. */
  get hasExited(): boolean {
    return this.exit !== undefined || this.guardIsGone;
  }

  /** Asks Unity and its descendants to end, and forces them after `graceMs` at most. It never throws. */
  async stop(graceMs = GRACE_MS): Promise<{ mayStillRun: boolean }> {
    this.graceMs = Math.min(this.graceMs, graceMs);
    this.stopping = true;
    await this.ended;
    return { mayStillRun: !this.treeIsGone };
  }

  /** For after `ended`. `overdue` is the sentence that names the deadline for which the caller stopped it. */
  ending(overdue?: string): Ending {
    const { root } = this.options;
    const hasLog = statSync(this.logFile, { throwIfNoEntry: false })?.size;
    const logFile = projectPath(root, hasLog ? this.logFile : this.outputFile);
    return { root, logFile, log: this.log, exit: this.exit ?? {}, overdue };
  }

  /** Why it ended before its work was done. */
  failure(overdue?: string): PlayproofError {
    if (this.pid !== undefined) return diagnose(this.ending(overdue));
    return new PlayproofError("broken", {
      code: "editor-start",
      message: `Cannot start ${this.options.executable}: ${this.startFault ?? "Playproof's guard process ended"}.`,
      hint: "Check that it is a Unity Editor for this system, or name another with --unity.",
    });
  }

  private async follow(): Promise<void> {
    // What goes wrong before Unity opens its log, such as a missing library, shows only in its output.
    const files = [this.logFile, this.outputFile].map((file) => new LogFollower(file, (line) => this.log.add(line)));
    // A stop waits for the guard to name the process, or there would be nothing to end.
    while (!(this.hasExited || this.startFault || (this.stopping && this.pid))) {
      const grown = await Promise.all(files.map((file) => file.read()));
      if (grown.includes(true)) this.lastOutputAt = performance.now();
      else await delay(POLL_MS);
    }
    const { pid, graceMs } = this;
    const hasExited = (): boolean => this.hasExited;
    this.treeIsGone = pid === undefined || (await stopTree(pid, { graceMs, hasExited }));
    this.guard.kill("SIGKILL");
    // A process that cannot be ended may never stop writing.
    if (this.treeIsGone) for (const file of files) await file.finish();
    this.hasEnded = true;
  }
}
