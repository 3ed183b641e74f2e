import { type ChildProcess, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { within } from "../within.js";
import type { GuardOrder, GuardReport } from "./guard.js";
import { stopTree, survivorsOf } from "./process-tree.js";

const COLLECT_MS = 500;

/** A program of Playproof's own. It is found from the package's entry, so that it is the built one even when this file runs from source. */
export function builtScript(path: string): string {
  return join(createRequire(import.meta.url).resolve("playproof"), "..", path);
}

/** A program and its descendants, which end when this process does, however that happens. */
export class GuardedProcess {
  pid?: number;
  exit?: { code?: number; signal?: string };
  startFault?: string;
  /** Settles when it has ended or could not start. */
  readonly ended: Promise<void>;
  private readonly settled: Promise<void>;
  private readonly guard: ChildProcess;
  private guardIsGone = false;

  /** @param output An open file for all that it prints, or what hears that. */
  constructor(
    private readonly order: GuardOrder,
    output: number | ((text: string) => void),
  ) {
    const stream = typeof output === "number" ? output : "pipe";
    // Detached, so that a signal to Playproof's whole group does not take the guard with it.
    this.guard = spawn(process.execPath, [builtScript("shared/process/guard.js")], {
      stdio: ["ignore", stream, stream, "ipc"],
      detached: true,
      // A debugger's options are meant for Playproof, and could keep the guard from starting.
      env: { ...process.env, NODE_OPTIONS: "", NODE_EXTRA_CA_CERTS: "" },
      windowsHide: true,
    });
    if (typeof output !== "number") {
      for (const pipe of [this.guard.stdout, this.guard.stderr]) pipe?.setEncoding("utf8").on("data", output);
    }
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
    this.ended = this.until(() => this.hasExited);
    this.settled = this.until(() => this.hasExited || this.pid !== undefined);
    this.guard.send?.(order, () => {});
  }

  get hasExited(): boolean {
    return this.exit !== undefined || this.startFault !== undefined || this.guardIsGone;
  }

  /** Whether something that it started still runs, as far as the system tells. */
  async hasSurvivors(): Promise<boolean> {
    return this.pid !== undefined && (await survivorsOf(this.pid, this.order.marker)).size > 0;
  }

  /** Asks them all to end, and forces them after `graceMs`. True when all are known to be gone. */
  async stop(graceMs: number): Promise<boolean> {
    // Until the guard names the process, there is nothing to end.
    await this.settled;
    const options = { graceMs, hasExited: () => this.hasExited, marker: this.order.marker };
    const isGone = this.pid === undefined || (await stopTree(this.pid, options));
    // The guard must collect it first. A container's first process may not, and its id would still look alive.
    await within(this.ended, COLLECT_MS);
    this.guard.kill("SIGKILL");
    for (const pipe of [this.guard.stdout, this.guard.stderr]) pipe?.destroy();
    return isGone;
  }

  private until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      for (const event of ["message", "error", "disconnect"]) this.guard.on(event, () => holds() && resolve());
    });
  }
}
