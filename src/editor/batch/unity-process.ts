import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { projectPath } from "../../project/files.js";
import { fileProblem } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { GuardedProcess } from "../../shared/process/guarded-process.js";
import { diagnose, type Ending } from "./diagnose.js";
import { LogFollower } from "./log-follower.js";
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
  private readonly unity: GuardedProcess;
  private stopping = false;
  private graceMs = GRACE_MS;
  private treeIsGone = false;

  constructor(private readonly options: UnityProcessOptions) {
    const { executable, root, args = [], env, folder = makeLaunchFolder(root) } = options;
    this.logFile = join(folder, "Editor.log");
    this.outputFile = join(folder, "output.log");
    const output = openSync(this.outputFile, "a");
    const allArgs = ["-batchmode", ...graphicsArguments(), "-projectPath", root, "-logFile", this.logFile, ...args];
    this.unity = new GuardedProcess({ executable, args: allArgs, cwd: root, env: { ...process.env, ...env } }, output);
    closeSync(output);
    this.ended = this.follow();
  }

  /** Unity itself is gone, though its log may not be read yet. */
  get hasExited(): boolean {
    return this.unity.hasExited;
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
    return { root, logFile, log: this.log, exit: this.unity.exit ?? {}, overdue };
  }

  /** Why it ended before its work was done. */
  failure(overdue?: string): PlayproofError {
    if (this.unity.pid !== undefined) return diagnose(this.ending(overdue));
    return new PlayproofError("broken", {
      code: "editor-start",
      message: `Cannot start ${this.options.executable}: ${this.unity.startFault ?? "Playproof's guard process ended"}.`,
      hint: "Check that it is a Unity Editor for this system, or name another with --unity.",
    });
  }

  private async follow(): Promise<void> {
    // What goes wrong before Unity opens its log, such as a missing library, shows only in its output.
    const files = [this.logFile, this.outputFile].map((file) => new LogFollower(file, (line) => this.log.add(line)));
    while (!this.hasExited && !this.stopping) {
      const grown = await Promise.all(files.map((file) => file.read()));
      if (grown.includes(true)) this.lastOutputAt = performance.now();
      else await delay(POLL_MS);
    }
    this.treeIsGone = await this.unity.stop(this.graceMs);
    // A process that cannot be ended may never stop writing.
    if (this.treeIsGone) for (const file of files) await file.finish();
    this.hasEnded = true;
  }
}
