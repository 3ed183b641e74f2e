/** What a game exposes, as it writes it. */

interface Scalars {
  string: string;
  number: number;
  int: number;
  boolean: boolean;
}

export type Scalar = keyof Scalars;

/** A list of texts is a choice among them. */
export type Kind = Scalar | `${Scalar}[]` | readonly string[];

/** One name and its kind: `{ seed: "int" }`, `{ "profile?": "string" }` or `{ "...plots": "int" }`. */
export type Parameter = Readonly<Record<string, Kind>>;

export type ValueOf<Given> = Given extends Scalar
  ? Scalars[Given]
  : Given extends `${infer Item extends Scalar}[]`
    ? Scalars[Item][]
    : Given extends readonly (infer Choice)[]
      ? Choice
      : never;

export type ArgumentsOf<Parameters> = Parameters extends readonly [infer First, ...infer Others]
  ? keyof First extends `...${string}`
    ? ValueOf<First[keyof First]>[]
    : keyof First extends `${string}?`
      ? [ValueOf<First[keyof First]>?, ...ArgumentsOf<Others>]
      : [ValueOf<First[keyof First]>, ...ArgumentsOf<Others>]
  : [];

/** A command, key or predicate. */
export interface Member<Parameters extends readonly Parameter[] = readonly Parameter[], Result = unknown> {
  description: string;
  parameters: Parameters;
  run: (...values: never) => Result;
}

/** One with no description and no parameter can be a bare function. */
type Members<Result> = Readonly<Record<string, Member<readonly Parameter[], Result> | (() => Result)>>;

export interface Exposure {
  /** A command may be async. It refuses by returning `false` or `refuse(reason)`; an exception counts as a crash. */
  commands?: Members<unknown>;
  state?: Members<unknown>;
  /** Each may have one parameter. */
  predicates?: Members<boolean>;
  /** For each scope, what `services_ready:<scope>` waits for. A service is missing while it is null or undefined. */
  services?: Readonly<Record<string, Readonly<Record<string, () => unknown>>>>;
  /** One tick of the simulation, for `step`. */
  tick?: () => unknown;
  engine?: Engine;
  /** In Node: what the game does when a player quits. The process exits afterwards. */
  quit?: () => unknown;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A text or a button that is drawn on a canvas. */
export interface CanvasWidget {
  /** Its name, after those of its ancestors, with slashes. */
  path: string;
  text?: string;
  /** In the canvas's own pixels. */
  bounds: Box;
  clicks?: "taken" | "disabled";
}

/** What the bridge asks of an engine that draws on a canvas. The page's own elements need none of it. */
export interface Engine {
  hasStarted?(): boolean;
  scenes?(): readonly string[];
  canvas?(): HTMLCanvasElement | null | undefined;
  /** What is drawn now, from back to front. Read it from the display list, or `wiring` proves nothing. */
  widgets?(): Iterable<CanvasWidget>;
  /** For an object of the engine's own: the part of it that a save should keep. Undefined for any other. */
  stateOf?(object: object): Record<string, unknown> | undefined;
}
