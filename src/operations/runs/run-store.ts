import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { isMissing, parseJsonObject } from "../../project/files.js";
import { fileProblem } from "../../shared/failure.js";
import { orUndefined } from "../../shared/or-undefined.js";
import { PlayproofError } from "../../shared/problem.js";
import { isAlive } from "../../shared/process/alive.js";

const formatVersion = 1;
const runsKept = 20;

/** How long a run may be silent. Its process can be busy, and its pid can have gone to another. */
const leaseMs = 30_000;
/** With no such process. Not zero, since a sandbox or a container hides processes that are alive. */
const shortLeaseMs = 3000;

const problem = z.object({ code: z.string(), message: z.string(), hint: z.string().optional() });

const keptRun = z.object({
  id: z.string(),
  tool: z.string(),
  /** Those that differ from their defaults. */
  arguments: z.record(z.string(), z.unknown()),
  /** Equal for calls that would do the same. */
  key: z.string(),
  pid: z.int().positive(),
  startedAt: z.iso.datetime(),
  heartbeatAt: z.iso.datetime(),
  progress: z.string(),
  ending: z
    .union([
      z.object({ output: z.looseObject({ result: z.looseObject({}) }) }),
      z.object({ kind: z.enum(["usage", "compile-error", "broken"]), problems: z.tuple([problem], problem) }),
    ])
    .optional(),
});

export type KeptRun = z.output<typeof keptRun>;
export type Ending = NonNullable<KeptRun["ending"]>;

/** Ids sort by their start. */
export function newRunId(start: Date): string {
  return `${start.toISOString().replace(/[-:.]/g, "")}-${randomUUID().slice(0, 8)}`;
}

function isRunId(text: string): boolean {
  return /^\d{8}T\d{9}Z-[0-9a-f]{8}$/.test(text);
}

export function isRunning(run: KeptRun): boolean {
  if (run.ending) return false;
  // Either way round, since clocks are set back too.
  const silence = Math.abs(Date.now() - Date.parse(run.heartbeatAt));
  return silence < (isAlive(run.pid) ? leaseMs : shortLeaseMs);
}

/**
 * A project's runs: `<id>.json`, which only the run's own process writes, and `<id>.cancel`, which any may. The files
 * are small, and synchronous access keeps a heartbeat from overtaking an ending.
 */
export class RunStore {
  private readonly folder: string;

  constructor(readonly root: string) {
    this.folder = join(root, "Library", "Playproof", "runs");
  }

  /** Newest first. */
  ids(): string[] {
    const ids = this.fileNames().map((name) => name.replace(/\.json$/, ""));
    return ids.filter(isRunId).sort().reverse();
  }

  read(id: string): KeptRun | undefined {
    if (!isRunId(id)) return undefined;
    const path = this.pathOf(id, "json");
    let text: string;
    try {
      text = new TextDecoder().decode(readFileSync(path));
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw new PlayproofError("broken", fileProblem("read", path, error));
    }
    const parsed = parseJsonObject(text);
    const { version, ...fields } = "value" in parsed ? parsed.value : {};
    if (typeof version === "number" && version > formatVersion) {
      const message = `${path} has version ${version}, and this Playproof reads version ${formatVersion}.`;
      throw new PlayproofError("broken", { code: "run-too-new", message, hint: "Update Playproof, or run again." });
    }
    const run = keptRun.safeParse(fields).data;
    if (version === formatVersion && run?.id === id) return run;
    throw new PlayproofError("broken", { code: "run-damaged", message: `${path} is damaged.`, hint: "Run again." });
  }

  /** Those that can be read, newest first. */
  all(): KeptRun[] {
    return this.ids().flatMap((id) => orUndefined(() => this.read(id)) ?? []);
  }

  /** Whether it could. A run goes on without its file. */
  write(run: KeptRun): boolean {
    const partial = this.pathOf(run.id, "partial");
    const written = orUndefined(() => {
      // A bare package has no ignore rule for Library.
      if (mkdirSync(this.folder, { recursive: true })) writeFileSync(join(this.folder, ".gitignore"), "*\n");
      writeFileSync(partial, JSON.stringify({ version: formatVersion, ...run }));
      renameSync(partial, this.pathOf(run.id, "json"));
      return true;
    });
    return written ?? false;
  }

  askToCancel(id: string): void {
    const path = this.pathOf(id, "cancel");
    try {
      writeFileSync(path, "");
    } catch (error) {
      throw new PlayproofError("broken", fileProblem("write", path, error));
    }
  }

  isAskedToCancel(id: string): boolean {
    return existsSync(this.pathOf(id, "cancel"));
  }

  /** Keeps the runs that ended last. A live run is known by its file's age, which holds for any version's format. */
  prune(): void {
    const ended = new Set(this.all().flatMap((run) => (run.ending ? run.id : [])));
    const past = this.ids()
      .map((id) => ({ id, written: orUndefined(() => statSync(this.pathOf(id, "json")).mtimeMs) ?? Date.now() }))
      .filter(({ id, written }) => ended.has(id) || Date.now() - written > leaseMs)
      .sort((a, b) => b.written - a.written);
    for (const { id } of past.slice(runsKept)) {
      for (const kind of ["cancel", "partial", "json"] as const) orUndefined(() => rmSync(this.pathOf(id, kind)));
    }
  }

  private fileNames(): string[] {
    return orUndefined(() => readdirSync(this.folder)) ?? [];
  }

  private pathOf(id: string, kind: "json" | "cancel" | "partial"): string {
    return join(this.folder, `${id}.${kind}`);
  }
}
