import type { Exposure } from "../bridge/exposure.js";
import type { CallResult, Calls, CommandOptions, StepOptions, Timed } from "./calls.js";
import type {
  Captured,
  CheckedPath,
  CheckedPredicate,
  CommandLine,
  CommandValue,
  KeyPath,
  PredicateText,
  ValueAt,
} from "./exposed-names.js";

type Until<Exposed extends Exposure, Options, Text extends string> = Omit<Options, "until"> & {
  until?: CheckedPredicate<Exposed, Text>;
};

interface SharedCalls<Exposed extends Exposure> {
  wait<Text extends PredicateText<Exposed>>(
    predicate: CheckedPredicate<Exposed, Text>,
    options?: Timed,
  ): Promise<CallResult>;
}

interface TypedAttempts<Exposed extends Exposure> extends SharedCalls<Exposed> {
  cmd<Text extends PredicateText<Exposed>>(
    command: CommandLine<Exposed>,
    options?: Until<Exposed, CommandOptions, Text>,
  ): Promise<CallResult>;
  state<Path extends KeyPath<Exposed>>(key: CheckedPath<Exposed, Path>): Promise<CallResult>;
  step<Text extends PredicateText<Exposed>>(options?: Until<Exposed, StepOptions, Text>): Promise<CallResult>;
}

/** Those of a game's calls that take a name of the game's own. */
export interface TypedCalls<Exposed extends Exposure> extends SharedCalls<Exposed> {
  readonly attempt: Omit<Calls, keyof TypedAttempts<Exposed>> & TypedAttempts<Exposed>;
  cmd<Line extends CommandLine<Exposed>, Text extends PredicateText<Exposed>>(
    command: Line,
    options?: Until<Exposed, CommandOptions, Text>,
  ): Promise<Omit<CallResult, "value"> & { value: CommandValue<Exposed, Line> }>;
  state<Path extends KeyPath<Exposed>>(key: CheckedPath<Exposed, Path>): Promise<Captured<ValueAt<Exposed, Path>>>;
  holds<Text extends PredicateText<Exposed>>(predicate: CheckedPredicate<Exposed, Text>): Promise<boolean>;
  step<Text extends PredicateText<Exposed>>(ticks?: number | Until<Exposed, StepOptions, Text>): Promise<CallResult>;
}
