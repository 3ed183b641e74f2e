import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { JobEvent, Status } from "../../protocol/editor.js";
import type { Editor, EditorEnding, EditorEvent, EditorJob, EditorOptions, LivePrefs } from "../editor.js";
import { EventFile, lostEvents } from "./event-file.js";
import { filtersOf } from "./filters.js";
import { EditorLink, POLL_MS } from "./link.js";
import { livePrefsOf } from "./live-prefs.js";
import { Phase } from "./phase.js";
import { describeSources, refresh, untilReady } from "./readiness.js";
import { JobResults } from "./results.js";

/** How long `close` waits for tests to stop. */
const STOP_MS = { least: 2000, most: 15_000 };

/** The Editor that has the project open and serves Playproof's package, if there is one. */
export async function findOpenEditor(options: EditorOptions): Promise<Editor | undefined> {
  const link = await EditorLink.find(options);
  return link && new OpenEditor(link, options);
}

class OpenEditor implements Editor {
  readonly kind = "open";
  readonly livePrefs: LivePrefs;
  private readonly closing = new AbortController();
  private readonly link: EditorLink;
  /** The last that the Editor may have started. */
  private lastJob?: string;
  /** That job has not been seen through to a good end. */
  private isJobUnderWay = false;

  constructor(
    link: EditorLink,
    private readonly options: EditorOptions,
  ) {
    this.link = link.another(this.closing.signal);
    this.livePrefs = livePrefsOf(link, options.project.root);
  }

  async prepare(): Promise<void> {
    this.options.onProgress(describeSources(await refresh(this.link, this.options)));
  }

  async *run(job: EditorJob): AsyncGenerator<EditorEvent> {
    const { link, options } = this;
    // The developer has had time to edit, play or start a run since `prepare`.
    const readiness = await refresh(link, options);
    if (readiness.names.length > 0) options.onProgress(describeSources(readiness));
    const phase = link.phase("start the tests", "compile");
    yield { type: "version", unityVersion: (await link.status(phase)).unityVersion };

    const [jobId, earlierJob] = [randomUUID(), this.lastJob];
    const request = { runId: options.runId, jobId, mode: job.mode, filters: filtersOf(job) };
    await untilReady(link, phase, options.project.root, async () => {
      [this.lastJob, this.isJobUnderWay] = [jobId, true];
      const answer = await link.call("start", request, phase);
      if (answer.state !== "ready") [this.lastJob, this.isJobUnderWay] = [earlierJob, false];
      return answer;
    });
    yield* this.follow(jobId);
    this.isJobUnderWay = false;
  }

  async close(): Promise<EditorEnding> {
    const jobId = this.lastJob;
    const link = this.link.another();
    const limitMs = Math.min(Math.max(this.options.phaseTimeoutMs ?? STOP_MS.most, STOP_MS.least), STOP_MS.most);
    const phase = new Phase("stop the tests", limitMs, { includesReloads: true });
    this.closing.abort();
    this.link.close();
    if (!jobId) return { testsMayStillRun: false, ranNothing: true };
    try {
      for (;;) {
        // Once it has taken this, the Editor will not start the job either, should that request still be waiting.
        const status: Status = await link.call("cancel", { jobId }, phase);
        if (status.jobId !== jobId) {
          await this.forget(jobId);
          if (status.gameFrames === undefined) return { testsMayStillRun: false };
          // An Edit Mode test that entered Play Mode leaves the game running. After a job that ended well, nobody can tell whose it is.
          return this.isJobUnderWay ? { testsMayStillRun: true } : { testsMayStillRun: false, developerPlays: true };
        }
        await link.check(phase);
        await delay(POLL_MS);
      }
    } catch {
      return { testsMayStillRun: this.isJobUnderWay && link.isAlive };
    } finally {
      link.close();
    }
  }

  private async *follow(jobId: string): AsyncGenerator<EditorEvent> {
    const file = new EventFile(this.options.project.root, jobId);
    const results = new JobResults();
    let phase = this.link.phase("start the tests", "test");
    for (;;) {
      // The status is taken first, so the file has all that was written before it, and before any failure.
      const status = await this.link.status(phase, jobId).catch((failure: unknown) => ({ failure }));
      let last: JobEvent | undefined;
      for await (last of file.read()) yield* results.take(last);
      if (last?.kind === "ended") {
        await this.forget(jobId);
        return results.conclude(last);
      }
      if (last) phase = this.link.phase(results.running ? `finish ${results.running}` : "go on with the run", "test");
      // Its last events may show that it died in a later test than the failure names.
      if (last && "failure" in status && !this.link.isAlive) await this.link.check(phase);
      requireActive(status, jobId);
      await this.link.check(phase).catch((failure: unknown) => {
        // The next turn reads a dead Editor's last events before it says so.
        if (this.link.isAlive || phase.options.signal?.aborted) throw failure;
      });
      await delay(POLL_MS);
    }
  }

  private async forget(jobId: string): Promise<void> {
    await new EventFile(this.options.project.root, jobId).remove();
  }
}

function requireActive(status: Status | { failure: unknown }, jobId: string): void {
  if ("failure" in status) throw status.failure;
  if (status.jobId !== jobId || status.writeFault) throw lostEvents(status.writeFault);
}
