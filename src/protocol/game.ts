import { z } from "zod";

// The messages of the bridge in a running game. Playproof gives each life of a game a private folder, and names it in
// PLAYPROOF_BRIDGE. There it writes launch.json, and the game writes bridge.json, errors.jsonl and prefs.json.

export { protocolVersion } from "./game-version.js";

/** Only a page has a `database`, which is one of IndexedDB. */
export const PrefType = z.enum(["string", "int", "float", "database"]);

/** One PlayerPrefs key. With no text it is absent. */
export const Pref = z.object({ key: z.string(), type: PrefType, text: z.string().optional() });

export const Prefs = z.object({ entries: z.array(Pref) });

/** launch.json */
export const Launch = z.object({
  /** For a game that takes its save folder from the bridge. */
  sandbox: z.string(),
  /** The keys that are saved data, for a store that cannot list its own. */
  prefKeys: z.array(z.string()),
  /** Set before any of the game's code runs. */
  prefs: z.array(Pref),
});

/** bridge.json */
export const Announcement = z.object({ version: z.int(), port: z.int(), token: z.string() });

export const Nothing = z.object({});

export const HelloParams = z.object({ token: z.string() });

export const Status = z.object({ frame: z.number(), sinceFrameMs: z.number() });

export const Entry = z.object({ name: z.string(), signature: z.string(), description: z.string() });

export const Description = z.object({
  commands: z.array(Entry),
  keys: z.array(Entry),
  predicates: z.array(Entry),
  /** What is exposed in a way that cannot work. */
  faults: z.array(z.string()),
  hasScreen: z.boolean(),
  /** The game itself says when it is ready. */
  definesReady: z.boolean(),
  saveFolder: z.string(),
});

/** A value and all that it refers to. In `root` and in `nodes`, `[n]` stands for the node at index n. */
export const Graph = z.object({
  root: z.unknown().optional(),
  /** Lists and objects. A dictionary has `"$map": true`, an object of a derived class `"$type"`, and one that cannot change `"$readonly": true`. */
  nodes: z.array(z.unknown()),
  /** The fields that could not be read, such as a stream or native memory, as `Class.field`. */
  opaque: z.array(z.string()),
});

export const Relation = z.enum(["equal", "unequal", "less", "at-most", "greater", "at-least"]);

/** With a relation, `name` is a state key that is compared with `value`. */
export const Predicate = z.object({
  name: z.string(),
  argument: z.string().optional(),
  relation: Relation.optional(),
  value: z.unknown().optional(),
});

/** `failed` is the game's own doing. `unknown` and `invalid` are the caller's, and `unavailable` may pass. */
export const Outcome = z.enum([
  "ok",
  "running",
  "failed",
  "timeout",
  "unknown",
  "invalid",
  "unavailable",
  "needs-editor",
  "needs-screen",
]);

/** What every call into the game's own code answers. */
export const Answer = z.object({
  outcome: Outcome,
  frame: z.number(),
  reason: z.string().optional(),
  /** Only when the game's code threw. */
  stackTrace: z.string().optional(),
  value: Graph.optional(),
  id: z.string().optional(),
  output: z.array(z.string()).optional(),
  /** The outcome is the predicate's, not the command's. */
  ofPredicate: z.boolean().optional(),
  /** What the predicate saw last. */
  seen: z.unknown().optional(),
  /** How many passed during the call. */
  frames: z.number().optional(),
  ticks: z.int().optional(),
  /** A PNG, in base64. */
  image: z.string().optional(),
});

export const CommandParams = z.object({
  id: z.string(),
  /** As it was typed, for a console that does its own parsing. */
  line: z.string(),
  name: z.string(),
  arguments: z.array(z.string()),
  until: Predicate.optional(),
  timeoutMs: z.int(),
  /** False answers `running` for a command that does not end at once. */
  waits: z.boolean(),
});

export const StateParams = z.object({ key: z.string() });

export const WaitParams = z.object({ until: Predicate, timeoutMs: z.int() });

export const StepParams = z.object({ ticks: z.int(), until: Predicate.optional(), timeoutMs: z.int() });

export const ClickParams = z.object({ target: z.string() });

export const Motion = z.enum(["tap", "down", "up"]);

export const PressParams = z.object({ key: z.string(), motion: Motion });

export const View = z.enum(["game", "scene"]);

export const ScreenshotParams = z.object({ view: View });

export const LogType = z.enum(["Log", "Warning", "Assert", "Error", "Exception"]);

/** Also a line of errors.jsonl. */
export const Log = z.object({
  /** From 1, without gaps. */
  index: z.number(),
  type: LogType,
  message: z.string(),
  stackTrace: z.string().optional(),
  frame: z.number(),
});

export const LogsParams = z.object({ after: z.number(), limit: z.int(), types: z.array(LogType) });

export const Logs = z.object({ entries: z.array(Log), total: z.number() });

/** The first four are answered off the main thread. */
export const methods = {
  hello: { params: HelloParams, result: Nothing },
  /** The game quits when this connection closes, or if none has asked within 30 s. */
  own: { params: Nothing, result: Nothing },
  status: { params: Nothing, result: Status },
  logs: { params: LogsParams, result: Logs },
  describe: { params: Nothing, result: Description },
  boot: { params: Nothing, result: Answer },
  command: { params: CommandParams, result: Answer },
  state: { params: StateParams, result: Answer },
  wait: { params: WaitParams, result: Answer },
  step: { params: StepParams, result: Answer },
  resume: { params: Nothing, result: Answer },
  click: { params: ClickParams, result: Answer },
  press: { params: PressParams, result: Answer },
  screenshot: { params: ScreenshotParams, result: Answer },
  /** Sets these keys, and answers with all that are saved data. */
  prefs: { params: Prefs, result: Prefs },
  quit: { params: Nothing, result: Nothing },
};

export type Method = keyof typeof methods;
export type ParamsOf<Name extends Method> = z.infer<(typeof methods)[Name]["params"]>;
export type ResultOf<Name extends Method> = z.infer<(typeof methods)[Name]["result"]>;
export type Answer = z.infer<typeof Answer>;
export type Description = z.infer<typeof Description>;
export type Entry = z.infer<typeof Entry>;
export type Graph = z.infer<typeof Graph>;
export type Launch = z.infer<typeof Launch>;
export type Log = z.infer<typeof Log>;
export type Motion = z.infer<typeof Motion>;
export type Predicate = z.infer<typeof Predicate>;
export type Pref = z.infer<typeof Pref>;
