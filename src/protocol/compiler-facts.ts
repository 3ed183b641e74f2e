import { z } from "zod";

/** A name in the source, as the compiler resolved it. */
export const Use = z.object({
  /**
   * - `type`: given once a line, and one of the base library once a file. Using a member is using its type too.
   * - `member`, `new`: of a type from outside the project, or a member that is declared inside an `#if`. Once a line.
   * - `import`: the target of a `using` directive, whether or not anything needs it.
   * - `unresolved`: as written, given once a file.
   * - `lost`: as written. It resolves in the Editor, and not in this player.
   */
  kind: z.enum(["type", "member", "new", "import", "unresolved", "lost"]),
  /** Full, with dots throughout and no type arguments. */
  name: z.string(),
  line: z.int(),
  /** How many `new` was given. */
  arguments: z.int().optional(),
  /** An import of a namespace that nothing on disk has. */
  isAbsent: z.boolean().optional(),
});

/** Where a value came from, as far as one member's code tells. */
export const Origin = z.object({
  root: z.enum(["this", "parameter", "static", "new", "unknown"]),
  parameter: z.int().optional(),
  /** The ids of the members that lead from the root to the value. One that did not resolve is `?.Name`. */
  through: z.array(z.string()),
});

export const Argument = z.object({ parameter: z.int(), origin: Origin });

export const Effect = z.object({
  /**
   * `reset` assigns the value that the target starts with, or a new object. `update` builds on the old value. `reference`
   * makes a delegate of a method, and `read` runs a getter. Setting an element calls `set_Item`.
   */
  kind: z.enum(["assign", "reset", "update", "call", "reference", "read", "subscribe", "unsubscribe"]),
  /** A member's id. */
  target: z.string(),
  line: z.int(),
  /** The object that has the target. */
  on: Origin,
  /** What is assigned, if it is an object. */
  value: Origin.optional(),
  /** Those through which the target could change an object. */
  arguments: z.array(Argument).optional(),
  /** It is in a lambda that is passed to this method. */
  passedTo: z.string().optional(),
  /** It runs only when a cache of the member's own type is empty or stale, and changes only that. */
  fillsCache: z.boolean().optional(),
});

export const MemberFacts = z.object({
  /** The type's name, a dot, and its own. That of a method of the project ends in its parameters' types. */
  id: z.string(),
  name: z.string(),
  kind: z.enum(["field", "property", "event", "method", "constructor"]),
  line: z.int(),
  endLine: z.int(),
  isStatic: z.boolean(),
  isPrivate: z.boolean(),
  /** A field that is no constant, or a property or an event with a hidden one. */
  stores: z.boolean(),
  /** Its type, or the type that it returns, with all type arguments and element types. No delegates. */
  holds: z.array(z.string()),
  /** Bare names, such as `SetUp`. */
  attributes: z.array(z.string()),
  /** The ids of the members that it overrides or implements. */
  overrides: z.array(z.string()),
  effects: z.array(Effect),
  /** What it returns, or else gives through `out`. For a field, what it starts with. */
  returns: Origin.optional(),
});

/** One declaration. A partial type has several. */
export const TypeFacts = z.object({
  name: z.string(),
  kind: z.enum(["class", "struct", "interface", "enum"]),
  line: z.int(),
  /** Every base class and interface. */
  bases: z.array(z.string()),
  attributes: z.array(z.string()),
  members: z.array(MemberFacts),
});

export const Comment = z.object({
  text: z.string(),
  /** The lines of the statement or declaration that it is about, without a body. */
  from: z.int(),
  to: z.int(),
  line: z.int(),
});

/** A file, as one set of symbols selects its branches. */
export const Reading = z.object({
  uses: z.array(Use),
  namespaces: z.array(z.string()),
  types: z.array(TypeFacts),
  /** Those that hold the marker. */
  comments: z.array(Comment),
});

export const PlayerReading = z.object({ builds: z.array(z.string()), reading: Reading });

export const FileFacts = z.object({
  path: z.string(),
  editor: Reading,
  /** A build that selects the same code as the Editor is in none of these. */
  players: z.array(PlayerReading),
});
