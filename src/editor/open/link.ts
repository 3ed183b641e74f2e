import { setTimeout as delay } from "node:timers/promises";
import type { Method, ParamsOf, ResultOf, Status } from "../../protocol/editor.js";
import { PlayproofError } from "../../shared/problem.js";
import { isAlive } from "../../shared/process/alive.js";
import { PENDING, within } from "../../shared/within.js";
import type { EditorOptions } from "../editor.js";
import { type Announced, readAnnouncement, requireSameProtocol } from "./announcement.js";
import { Connection } from "./connection.js";
import { defaultLimitsMs, Phase } from "./phase.js";

export const POLL_MS = 25;
const CHECK_MS = 100;
/** For an answer that needs no main thread. */
const PROBE_MS = 2000;
/** How long a living Editor may be neither listening nor reloading. It writes a deleted announcement again sooner. */
const ABSENCE_MS = 15_000;
const BLOCK_NOTICE_MS = 10_000;

/** The way to one Editor process. It finds the Editor again after each domain reload. */
export class EditorLink {
  private connection?: Connection;
  private lastStatus?: Status;

  constructor(
    private readonly options: EditorOptions,
    private readonly editor: Announced,
  ) {}

  /** Only an Editor that has the project open now, be it in the middle of a reload. */
  static async find(options: EditorOptions): Promise<EditorLink | undefined> {
    for (let refused: string | undefined; ; ) {
      const found = readAnnouncement(options.project.root);
      if (!found) return undefined;
      if (found.port === undefined || found.token === undefined) {
        // A package that was removed leaves its last word, "reloading", behind.
        const isStale = found.session !== undefined && found.ageMs > defaultLimitsMs.reload;
        return isStale ? undefined : new EditorLink(options, found);
      }
      // Unless a reload has replaced it meanwhile, it is a dead Editor's, whose process id is in use again.
      if (found.token === refused) return undefined;
      const connection = new Connection(found.port, found.token);
      const accepted = await within(connection.accepted, PROBE_MS);
      connection.close();
      if (accepted) return new EditorLink(options, found);
      refused = found.token;
    }
  }

  get isAlive(): boolean {
    return isAlive(this.editor.pid);
  }

  /** One with a connection of its own. `stop` aborts its phases, as the run's signal does. */
  another(stop?: AbortSignal): EditorLink {
    const { signal } = this.options;
    return new EditorLink({ ...this.options, signal: stop ? AbortSignal.any([signal, stop]) : signal }, this.editor);
  }

  phase(goal: string, kind: keyof typeof defaultLimitsMs): Phase {
    const { signal } = this.options;
    return new Phase(goal, this.options.phaseTimeoutMs ?? defaultLimitsMs[kind], { signal });
  }

  /** Sends the request again when a reload cuts it off. */
  async call<Name extends Method>(method: Name, params: ParamsOf<Name>, phase: Phase): Promise<ResultOf<Name>> {
    for (;;) {
      const connection = await this.attach(phase);
      const result = await this.waitFor(connection.request(method, params), phase);
      if (result) return result;
      this.close();
      await this.check(phase);
    }
  }

  async status(phase: Phase, jobId?: string): Promise<Status> {
    const status = await this.call("status", { jobId }, phase);
    this.observe(status, phase);
    return status;
  }

  /** Throws, with the cause, once the phase is aborted or over or the Editor is dead. */
  async check(phase: Phase): Promise<void> {
    phase.options.signal?.throwIfAborted();
    if (!this.isAlive) throw this.crash("ended", phase);
    if (!phase.isOver) return;
    const status = await within(this.connection?.request("status", {}) ?? Promise.resolve(undefined), PROBE_MS);
    throw phase.failure(status === PENDING ? undefined : status);
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private async waitFor<Value>(answer: Promise<Value>, phase: Phase): Promise<Value> {
    for (let isProbing = false; ; ) {
      const value = await within(answer, CHECK_MS);
      if (value !== PENDING) return value;
      await this.check(phase);
      if (isProbing || !this.connection) continue;
      isProbing = true;
      this.connection
        .request("status", {})
        .then((status) => status && this.observe(status, phase))
        .catch(() => {})
        .finally(() => {
          isProbing = false;
        });
    }
  }

  /** A dialog is mentioned long before the deadline, since only a person can close it. */
  private observe(status: Status, phase: Phase): void {
    const isBlocked = (seen?: Status) => seen !== undefined && seen.sinceFrameMs >= BLOCK_NOTICE_MS;
    if (isBlocked(status) && !isBlocked(this.lastStatus)) {
      this.options.onProgress("The Editor's main thread is busy or blocked. Look for an open dialog");
    }
    this.lastStatus = status;
    phase.observe(status);
  }

  private async attach(phase: Phase): Promise<Connection> {
    phase.options.signal?.throwIfAborted();
    const began = performance.now();
    let reload: Phase | undefined;
    for (let seenAt = began; !this.connection; ) {
      const found = this.reread(phase);
      if (found?.port !== undefined && found.token !== undefined) {
        if (await this.greet(new Connection(found.port, found.token), phase, reload)) break;
      } else if (found) {
        if (!reload) this.options.onProgress("The Editor is reloading its scripts");
        reload ??= phase.options.includesReloads ? phase : this.phase("reload", "reload");
        if (reload.isOver) throw reload.reloadFailure();
        seenAt = performance.now();
      }
      const isAbsent = performance.now() - seenAt > ABSENCE_MS || (!reload && phase.isOver);
      if (!this.isAlive || isAbsent) throw this.crash(this.isAlive ? "stopped listening" : "ended", phase);
      await delay(POLL_MS);
      phase.options.signal?.throwIfAborted();
    }
    if (reload) phase.excuseReload(performance.now() - began);
    return this.connection as Connection;
  }

  private async greet(connection: Connection, phase: Phase, reload = phase): Promise<boolean> {
    try {
      const accepted = await this.waitFor(connection.accepted, reload);
      phase.options.signal?.throwIfAborted();
      if (accepted) this.connection = connection;
    } finally {
      if (this.connection !== connection) connection.close();
    }
    return this.connection === connection;
  }

  private reread(phase: Phase): Announced | undefined {
    const found = readAnnouncement(this.options.project.root);
    if (!found) return undefined;
    if (found.pid !== this.editor.pid) throw this.crash("was replaced by another", phase);
    requireSameProtocol(found);
    if (found.session === this.editor.session) return found;
    throw new PlayproofError("broken", {
      code: "editor-state-lost",
      message: "The Editor's SessionState did not survive a reload, so the run's state is lost.",
      hint: "Restart the Editor and run again.",
    });
  }

  private crash(what: string, phase: Phase): PlayproofError {
    const frames = this.lastStatus ? ` It was last seen at Editor frame ${this.lastStatus.editorFrames}.` : "";
    return new PlayproofError("broken", {
      code: "editor-crash",
      message: `The Editor (process ${this.editor.pid}) ${what} while Playproof waited for it to ${phase.goal}.${frames}`,
      hint: "Unless you closed it, read the end of Unity's Editor.log. Then open the project and run again.",
    });
  }
}
