import type { Exposure, Member, ValueOf } from "../bridge/exposure.js";

// What may be said to a game, and what it answers, as types that follow from what it exposes.

type Group<Exposed extends Exposure, Name extends keyof Exposure> =
  Exposed extends Record<Name, infer Members> ? Members : object;
type ParametersOf<Given> = Given extends Member<infer Parameters> ? Parameters : [];
type ResultOf<Given> =
  Given extends Member<infer _, infer Result> ? Result : Given extends () => infer Result ? Result : never;

type WordFor<Kind> = Kind extends readonly (infer Choice extends string)[]
  ? Choice extends `${string} ${string}`
    ? `"${Choice}"`
    : Choice
  : ValueOf<Kind> extends number | boolean
    ? `${ValueOf<Kind>}`
    : string;

type Words<Parameters, Gap extends string> = Parameters extends readonly [infer First, ...infer Others]
  ? keyof First extends `...${string}`
    ? "" | `${Gap}${string}`
    : `${Gap}${WordFor<First[keyof First]>}${Words<Others, Gap>}` | (keyof First extends `${string}?` ? "" : never)
  : "";

type Uses<Members, Gap extends string> = {
  [Name in keyof Members & string]: `${Name}${Words<ParametersOf<Members[Name]>, Gap>}`;
}[keyof Members & string];

export type CommandLine<Exposed extends Exposure> = Uses<Group<Exposed, "commands">, " ">;

export type CommandValue<Exposed extends Exposure, Line, Commands = Group<Exposed, "commands">> = {
  [Name in keyof Commands & string]: Line extends Name | `${Name} ${string}`
    ? Returned<Awaited<ResultOf<Commands[Name]>>>
    : never;
}[keyof Commands & string];

/** A boolean only says whether the command was carried out. */
type Returned<Result> = Result extends boolean | null ? undefined : Captured<Result>;

interface BuiltInKeys {
  frame: number;
  paused: boolean;
  scenes: string[];
  save_count: number;
  services: Record<string, string[]>;
  screen: { Path: string; Text: string }[];
  async_ops: { Id: string; Name: string; Status: string; Reason: string | null }[];
}

type Keys<Exposed extends Exposure, Own = Group<Exposed, "state">> = Omit<BuiltInKeys, keyof Own> & {
  [Name in keyof Own]: ResultOf<Own[Name]>;
};

type KeyName<Exposed extends Exposure> = keyof Keys<Exposed> & string;

export type KeyPath<Exposed extends Exposure> = `${KeyName<Exposed>}${"" | `.${string}` | `[${string}`}`;

/** It is `never` for a field that does not exist. */
export type ValueAt<Exposed extends Exposure, Path> = {
  [Name in KeyName<Exposed>]: Path extends `${Name}${infer Rest}` ? Beneath<Keys<Exposed>[Name], Dotted<Rest>> : never;
}[KeyName<Exposed>];

type Dotted<Path> = Path extends `${infer Before}[${infer Item}]${infer After}`
  ? Dotted<`${Before}.${Item}${After}`>
  : Path;

type Beneath<Value, Path> = Path extends ""
  ? Value
  : Path extends `.${infer Step}.${infer Rest}`
    ? Beneath<Child<Value, Step>, `.${Rest}`>
    : Path extends `.${infer Step}`
      ? Child<Value, Step>
      : never;

type Size = "Count" | "Length";

type Child<Value, Step extends string> = unknown extends Value
  ? unknown
  : Value extends ReadonlyMap<unknown, infer Item>
    ? Step extends Size | "size"
      ? number
      : Item
    : Value extends Iterable<infer Item>
      ? Step extends Size | "length" | "size"
        ? number
        : Step extends `${number}`
          ? Item
          : Field<Value, Step>
      : Field<Value, Step>;

type Field<Value, Step> = Step extends keyof Value
  ? Value[Step]
  : Step extends `${infer Index extends number}`
    ? Value[Index & keyof Value]
    : never;

type Relation = "==" | "!=" | "<" | "<=" | ">" | ">=";

type BuiltInPredicate<Exposed extends Exposure> =
  | "playmode"
  | "game_ready"
  | `save_finished${"" | `:${number}`}`
  | `services_ready:${keyof Group<Exposed, "services"> & string}`
  | `${"scene_loaded" | "async_done" | "log_match"}:${string}`;

type Named<Exposed extends Exposure> = Uses<Group<Exposed, "predicates">, ":"> | BuiltInPredicate<Exposed>;

export type PredicateText<Exposed extends Exposure> = Named<Exposed> | `${KeyPath<Exposed>} ${Relation} ${string}`;

/** The path itself, or else a text that says what is wrong with it. */
export type CheckedPath<Exposed extends Exposure, Path extends string> = [ValueAt<Exposed, Path>] extends [never]
  ? `The state has no ${Path}`
  : Path;

export type CheckedPredicate<Exposed extends Exposure, Text extends string> =
  Text extends Named<Exposed>
    ? Text
    : Text extends `${infer Path} ${Relation} ${string}`
      ? [ValueAt<Exposed, Path>] extends [never]
        ? `The state has no ${Path}`
        : Text
      : Text;

type Wrapped<Items> = { $type: string; $items: Items };

/** A value of the game as a scenario gets it. */
export type Captured<Value> = unknown extends Value
  ? unknown
  : Value extends undefined
    ? null
    : Value extends Date | RegExp | bigint
      ? { $type: string; value: string }
      : Value extends ReadonlyMap<unknown, infer Item>
        ? Wrapped<Record<string, Captured<Item>>> & { $keys: unknown[] }
        : Value extends readonly (infer Item)[]
          ? Captured<Item>[]
          : Value extends ReadonlySet<infer Item> | (ArrayBufferView & Iterable<infer Item>)
            ? Wrapped<Captured<Item>[]>
            : Value extends object
              ? {
                  [Name in keyof Value as Value[Name] extends CallableFunction ? never : Name]: CapturedField<
                    Value[Name]
                  >;
                }
              : Value;

/** A field that is undefined is left out. */
type CapturedField<Value> = Value extends undefined ? undefined : Captured<Value>;
