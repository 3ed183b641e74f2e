import { z } from "zod";

// The messages of the Unity package. A job is one call of Unity's test runner; a run has one job for each mode.

/** Raise it with every change that the other side would misread. */
export const protocolVersion = 1;

/** The file by which an Editor is found. Its first four fields keep their meaning in every version. */
export const Announcement = z.object({
  version: z.int(),
  packageVersion: z.string(),
  pid: z.int().positive(),
  projectPath: z.string(),
  /** Lives in SessionState, so it outlasts a reload and not the process. */
  session: z.string(),
  /** Both are new after each reload, and absent during one. */
  port: z.int().min(1).max(65535).optional(),
  token: z.string().optional(),
});

export const Nothing = z.object({});

export const HelloParams = z.object({ token: z.string() });

export const StatusParams = z.object({
  /** Renews this job's lease. */
  jobId: z.string().optional(),
});

export const Status = z.object({
  unityVersion: z.string(),
  /** How often the package has been loaded in this session. */
  loads: z.int(),
  /** Updates of the main thread in this session. */
  editorFrames: z.number(),
  sinceFrameMs: z.number(),
  /** Only in Play Mode. */
  gameFrames: z.int().optional(),
  paused: z.boolean(),
  /** The job whose tests may be running. */
  jobId: z.string().optional(),
  /** Why events could not be written. */
  writeFault: z.string().optional(),
});

export const CompileError = z.object({ message: z.string(), file: z.string(), line: z.int(), column: z.int() });

export const ReadyState = z.enum([
  "ready",
  "settling",
  "playing",
  "dirty-scenes",
  "busy",
  "compile-failed",
  "unsupported",
]);

export const Readiness = z.object({
  state: ReadyState,
  /** The unsaved scenes, the internals that are missing, or the assemblies compiled since the last refresh. */
  names: z.array(z.string()),
  errors: z.array(CompileError),
  /** Absent when the run in progress is the user's own. */
  activeRunId: z.string().optional(),
  /** That run has no client, so it is likely to end soon. */
  unattended: z.boolean().optional(),
});

/** As the test framework's `Filter`: the fields are ANDed, and an empty one selects everything. */
export const TestFilter = z.object({
  assemblyNames: z.array(z.string()),
  testNames: z.array(z.string()),
  groupNames: z.array(z.string()),
});

export const Mode = z.enum(["edit", "play"]);

export const StartParams = z.object({ runId: z.string(), jobId: z.string(), mode: Mode, filters: z.array(TestFilter) });

export const PlayParams = z.object({
  /** The private folder of this life of the game, which also names the Play Mode session. */
  folder: z.string(),
});

export const CancelParams = z.object({ jobId: z.string() });

export const Log = z.object({
  type: z.enum(["Error", "Assert", "Warning", "Log", "Exception"]),
  message: z.string(),
  stackTrace: z.string().optional(),
  timestamp: z.string(),
});

/** A case or a suite, as the test runner gave it. */
export const Outcome = z.object({
  /** Unity's unique name, which tells apart cases of one full name and outlasts a reload. */
  key: z.string(),
  fullName: z.string(),
  name: z.string(),
  assembly: z.string(),
  method: z.string(),
  categories: z.array(z.string()),
  isSuite: z.boolean(),
  /** NUnit's `Status[:Label][(Site)]`. */
  state: z.string(),
  /** The distinct states of a suite's children. */
  childStates: z.array(z.string()),
  /** Failed cases at or beneath it, by NUnit's own count. */
  failCount: z.int(),
  seconds: z.number(),
  message: z.string().optional(),
  stackTrace: z.string().optional(),
  output: z.string().optional(),
});

/** `started` and `finished` are as they happen. Then the final tree comes as `final` nodes, and its root as `total`. */
export const EventKind = z.enum(["opened", "started", "finished", "final", "total", "ended"]);

export const EndCause = z.enum(["completed", "runner-error", "vanished", "cancelled", "abandoned", "overlapped"]);

/** One line of a job's file of events. */
export const JobEvent = z.object({
  /** From 0, so that a lost line is noticed. */
  index: z.int(),
  kind: EventKind,
  version: z.int().optional(),
  key: z.string().optional(),
  name: z.string().optional(),
  outcome: Outcome.optional(),
  logs: z.array(Log).optional(),
  cause: EndCause.optional(),
  detail: z.string().optional(),
});

export const PrefType = z.enum(["string", "int", "float"]);

export const PrefValue = z.object({
  key: z.string(),
  type: PrefType,
  text: z.string().optional(),
  /** An int, or the bits of a float, since JSON has no NaN, infinity or negative zero. */
  bits: z.int().optional(),
});

export const ReplacePrefsParams = z.object({ prefs: z.array(PrefValue) });

export const Internals = z.object({ missing: z.array(z.string()), canCancel: z.boolean() });

export const ListParams = z.object({ mode: Mode });

export const ListResult = z.object({ count: z.int() });

export const ReloadParams = z.object({
  /** Nothing is done once `loads` has passed this. */
  loads: z.int(),
});

/**
 * The first three are answered off the main thread. A reload may cut off any answer, so each is safe to send twice.
 * One that answers with `Readiness` has done its work unless the state names an obstacle.
 */
export const methods = {
  hello: { params: HelloParams, result: Nothing },
  status: { params: StatusParams, result: Status },
  cancel: { params: CancelParams, result: Status },
  inspect: { params: Nothing, result: Readiness },
  refresh: { params: Nothing, result: Readiness },
  start: { params: StartParams, result: Readiness },
  play: { params: PlayParams, result: Readiness },
  /** `playing` means that this Play Mode has ended, and the developer has begun their own. */
  "stop-play": { params: PlayParams, result: Readiness },
  "flush-prefs": { params: Nothing, result: Nothing },
  "replace-prefs": { params: ReplacePrefsParams, result: Readiness },
  internals: { params: Nothing, result: Internals },
  "list-tests": { params: ListParams, result: ListResult },
  reload: { params: ReloadParams, result: Readiness },
};

export type Method = keyof typeof methods;
export type ParamsOf<Name extends Method> = z.infer<(typeof methods)[Name]["params"]>;
export type ResultOf<Name extends Method> = z.infer<(typeof methods)[Name]["result"]>;
export type Announcement = z.infer<typeof Announcement>;
export type Status = z.infer<typeof Status>;
export type Readiness = z.infer<typeof Readiness>;
export type CompileError = z.infer<typeof CompileError>;
export type TestFilter = z.infer<typeof TestFilter>;
export type Outcome = z.infer<typeof Outcome>;
export type JobEvent = z.infer<typeof JobEvent>;
export type PrefValue = z.infer<typeof PrefValue>;
