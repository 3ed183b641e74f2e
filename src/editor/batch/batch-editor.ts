import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { toFailure } from "../../shared/failure.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { clip, plural, someOf } from "../../shared/wording.js";
import type { Editor, EditorEnding, EditorEvent, EditorJob, EditorOptions } from "../editor.js";
import { describeTime, missedDeadline, type Phase } from "./deadlines.js";
import { hasCrashed, judgeExit } from "./diagnose.js";
import { findUnity } from "./find-unity.js";
import { filterBudget, planLaunches } from "./launch-plan.js";
import { refuseOpenProject } from "./project-lock.js";
import { readResultsFile } from "./results-file.js";
import { makeLaunchFolder, pruneLaunchFolders, UnityProcess } from "./unity-process.js";

const POLL_MS = 50;
const HEARTBEAT_MS = 30_000;

/** Runs tests by starting Unity with `-runTests`, which needs nothing installed in the project. */
export function batchEditor(executable: string, options: EditorOptions): Editor {
  return new BatchEditor(executable, options);
}

class BatchEditor implements Editor {
  readonly kind = "batch";
  private readonly closing = new AbortController();
  private readonly started: UnityProcess[] = [];
  private announcedVersion?: string;

  constructor(
    private readonly executable: string,
    private readonly options: EditorOptions,
  ) {}

  prepare(): Promise<void> {
    return refuseOpenProject(this.options.project.root);
  }

  async *run(job: EditorJob): AsyncGenerator<EditorEvent> {
    const { root, assemblies } = this.options.project;
    if (this.started.length === 0) pruneLaunchFolders(root);
    const { launches, tooLong } = planLaunches(job, assemblies, filterBudget(process.platform, this.executable, root));
    const platform = job.mode === "edit" ? "EditMode" : "PlayMode";
    const earlier = new Map<string, string>();
    for (const [index, filters] of launches.entries()) {
      const label = launches.length > 1 ? ` (launch ${index + 1} of ${launches.length})` : "";
      yield* withoutRepeats(this.launch(["-testPlatform", platform, ...filters], label), earlier);
    }
    if (tooLong.length === 0) return;
    const names = someOf(tooLong.map((name) => clip(name, 100)));
    throw new PlayproofError("broken", {
      code: "editor-name-too-long",
      message: `No command line can hold the name of ${plural(tooLong.length, "test")}: ${names}`,
      hint: "Give such a case a short name with TestName or SetName, or run it in an open Editor.",
    });
  }

  async close(): Promise<EditorEnding> {
    this.closing.abort();
    const stops = await Promise.all(this.started.map((unity) => unity.stop()));
    return { testsMayStillRun: stops.some(({ mayStillRun }) => mayStillRun) };
  }

  private throwIfCancelled(): void {
    this.options.signal.throwIfAborted();
    this.closing.signal.throwIfAborted();
  }

  private async *launch(args: string[], label: string): AsyncGenerator<EditorEvent> {
    this.throwIfCancelled();
    const { project, phaseTimeoutMs } = this.options;
    const folder = makeLaunchFolder(project.root);
    const resultsFile = join(folder, "results.xml");
    const unity = new UnityProcess({
      executable: this.executable,
      root: project.root,
      folder,
      args: ["-runTests", "-testResults", resultsFile, ...args],
    });
    this.started.push(unity);
    let overdue: string | undefined;
    try {
      overdue = yield* this.watch(unity, resultsFile, label);
    } finally {
      await unity.stop(phaseTimeoutMs);
    }
    this.throwIfCancelled();
    if (!existsSync(resultsFile)) throw unity.failure(overdue);
    const ending = unity.ending(overdue);
    const { events } = await readResultsFile(resultsFile, { knownToBeUnitys: true }).catch((error) => {
      const cause = overdue || hasCrashed(ending) ? unity.failure(overdue).problems : [];
      throw new PlayproofError("broken", ...(toFailure(error).problems as [Problem]), ...cause);
    });
    yield* events;
    const expectsFailure = events.some(
      (event) => event.type === "finished" && ["failed", "inconclusive"].includes(event.result.verdict.status),
    );
    for (const problem of judgeExit(ending, expectsFailure)) {
      if (problem.severity !== "warning") throw new PlayproofError("broken", problem);
      yield { type: "problem", problem };
    }
  }

  /** Until Unity ends, or misses a deadline, which is then returned. */
  private async *watch(
    unity: UnityProcess,
    results: string,
    label: string,
  ): AsyncGenerator<EditorEvent, string | undefined> {
    const { onProgress, phaseTimeoutMs } = this.options;
    const startedAt = performance.now();
    let current = { phase: "starting" as Phase, since: startedAt };
    let shown = { activity: "", at: startedAt };
    for (;;) {
      this.throwIfCancelled();
      const { hasEnded, log } = unity;
      yield* this.checkVersion(unity);
      const now = performance.now();
      const phase = existsSync(results) ? "quitting" : log.phase;
      if (phase !== current.phase) current = { phase, since: now };
      const activity = phase === "quitting" ? "Unity is quitting" : log.activity;
      if (activity !== shown.activity || now - shown.at > HEARTBEAT_MS) {
        onProgress(`${activity}${label}${activity === shown.activity ? `, ${describeTime(now - startedAt)} in` : ""}`);
        shown = { activity, at: now };
      }
      if (hasEnded) return undefined;
      const overdue = missedDeadline(phase, now - current.since, now - unity.lastOutputAt, phaseTimeoutMs);
      if (overdue && !unity.hasExited) return overdue;
      await delay(POLL_MS);
    }
  }

  private async *checkVersion(unity: UnityProcess): AsyncGenerator<EditorEvent> {
    const { unityVersion } = unity.log;
    if (!unityVersion || unityVersion === this.announcedVersion) return;
    this.announcedVersion = unityVersion;
    const { project } = this.options;
    const expected = project.unityVersion.text;
    if (unityVersion !== expected) {
      const problem = {
        code: "editor-version",
        message: `${this.executable} is Unity ${unityVersion}, and the project's version is ${expected}.`,
      };
      const check = "Check in version control whether Unity converted the project.";
      // The install that was picked for its version has been replaced. Any other was named by the user.
      if ((await findUnity(project)) === this.executable) {
        await unity.stop(0);
        const hint = `Playproof ended it. Install ${expected} again with Unity Hub. ${check}`;
        throw new PlayproofError("broken", { ...problem, hint });
      }
      yield { type: "problem", problem: { ...problem, hint: check, severity: "warning" } };
    }
    yield { type: "version", unityVersion };
  }
}

/**
 * Targets can overlap, so two launches may run one test. Within a launch, equal names are different tests.
 * `earlier` holds the status of each test of the launches before, and gains this one's.
 */
async function* withoutRepeats(
  events: AsyncIterable<EditorEvent>,
  earlier: Map<string, string>,
): AsyncGenerator<EditorEvent> {
  const before = new Map(earlier);
  for await (const event of events) {
    if (event.type !== "finished") {
      yield event;
      continue;
    }
    const { assembly, name, verdict } = event.result;
    const key = `${assembly}\n${name}`;
    if (!before.has(key)) {
      if (earlier.get(key) !== "failed") earlier.set(key, verdict.status);
      yield event;
    } else if (verdict.status === "failed" && before.get(key) !== "failed") {
      throw new PlayproofError("broken", {
        code: "editor-results-differ",
        message: `${name} was run by two launches of Unity, and failed only in the second: ${verdict.message ?? ""}`,
        hint: "Its verdict depends on order or timing. Run it alone.",
      });
    }
  }
}
