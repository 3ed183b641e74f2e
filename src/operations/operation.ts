import type { z } from "zod";
import type { RunEvent } from "../shared/report.js";

/** What a view (the CLI, MCP, HTTP) supplies beside an operation's own arguments. */
export interface OperationContext {
  /** The project, a folder inside it or a bare package. Default: the current folder. */
  project?: string;
  signal?: AbortSignal;
  /** For the whole call. */
  deadlineMs?: number;
  onEvent?: (event: RunEvent) => void;
  /** Names the run to whoever it keeps waiting. */
  runId?: string;
  /** The Editor's executable. It is no argument, since a caller must not choose what is executed. */
  unity?: string;
  /** Milliseconds for each phase of the Editor's work. */
  editorTimeout?: number;
  /** A game that it starts ends with this process. Default: the game runs on. */
  ownsGames?: boolean;
  /** Whether a batch Editor may start when the arguments do not say. Default: it may. */
  startsEditor?: boolean;
}

/** The bytes of the whole message in which a view would send this reply. */
export type SizeOf = (structured: unknown) => number;

/** How a caller waits for a run. A run outlives the wait: only `signal` and `deadlineMs` end it. */
export interface CallContext extends OperationContext {
  /** Then the answer is `Processing`. Default: a call waits for the end, and `tests-result` for `usualWaitMs`. */
  waitMs?: number;
  /** Aborts when nobody is left to read the answer. */
  departed?: AbortSignal;
  /** A line about the run, a few times a second at most. */
  onProgress?: (text: string) => void;
  sizeOf?: SizeOf;
}

/** Several MCP clients cut a call at 60 s, whatever its progress. */
export const usualWaitMs = 45_000;

/** MCP clients cut output at about 40 KB. */
export const largestReply = 29_000;

/** Something that Playproof does, defined once for every view. The handler fails by throwing a `PlayproofError`. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** An object with one field, `result`. */
  output: Output;
  /** It answers by itself in good time. Otherwise a call is a run: it is kept, and may answer `Processing`. */
  immediate?: boolean;
  /** MCP's hints. Unless these say otherwise, it runs the project's code, which may change anything in the project. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean; idempotentHint?: boolean };
  handler(input: z.output<Input>, context: CallContext): Promise<z.output<Output>>;
  /** The PNG that a reply stands for, for a view that can show one. */
  imageOf?(output: z.output<Output>): Buffer | undefined;
  /** Cuts a reply, which may have been cut before, until a view that measures with `sizeOf` can send it. */
  fit?(output: z.output<Output>, sizeOf: SizeOf): z.output<Output>;
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}
