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
  /** Whether a batch Editor may start when the arguments do not say. Default: it may. */
  startsEditor?: boolean;
}

/** Something that Playproof does, defined once for every view. The handler fails by throwing a `PlayproofError`. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  handler(input: z.output<Input>, context: OperationContext): Promise<z.output<Output>>;
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}
