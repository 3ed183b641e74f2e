import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { CallResult } from "../../game/calls.js";
import type { Game } from "../../game/game.js";
import { toTree } from "../../game/graph.js";
import { workFolder } from "../../game/sandbox.js";
import { type Entry, LogType, Motion, View } from "../../protocol/game.js";
import { milliseconds } from "../../shared/milliseconds.js";
import { clip } from "../../shared/wording.js";

const ERRORS_SHOWN = 5;

const timeout = milliseconds.optional().describe("Default: 30000.");
const until = z.string().optional();

export type Reply = Record<string, unknown>;

interface Action<Input extends z.ZodObject = z.ZodObject> {
  input: Input;
  run(game: Game, input: z.output<Input>): Promise<Reply>;
}

const action = <Input extends z.ZodObject>(input: Input, run: Action<Input>["run"]): Action<Input> => ({ input, run });

/** What can be asked of a game that runs on between calls. Each is carried out in its keeper. */
export const actions = {
  cmd: action(
    z.object({
      command: z.string().describe("Its name and arguments, as one line."),
      until: until.describe("A predicate that is armed before the command runs, and waited for."),
      wait: z.boolean().default(true).describe("False answers Running; then wait for async_done:<CorrelationId>."),
      timeout_ms: timeout,
    }),
    async (game, { command, timeout_ms, ...options }) => {
      const result = await game.attempt.cmd(command, { ...options, timeoutMs: timeout_ms });
      const { correlationId, outputLines = [], elapsedMs, lastValue } = result;
      const value = result.value === undefined ? undefined : toTree(result.value);
      return {
        Command: command,
        CorrelationId: correlationId,
        ...statusOf(result),
        OutputLines: outputLines,
        ElapsedMs: elapsedMs,
        Value: value,
        LastValue: lastValue,
      };
    },
  ),

  state: action(
    z.object({ key: z.string().describe("A key, or a path beneath one: world.Items[0].Name") }),
    async (game, { key }) => {
      const result = await game.attempt.state(key);
      return { Key: key, ...statusOf(result), Value: toTree(result.value) };
    },
  ),

  wait: action(z.object({ predicate: z.string(), timeout_ms: timeout }), async (game, { predicate, timeout_ms }) => {
    const result = await game.attempt.wait(predicate, { timeoutMs: timeout_ms });
    return { Predicate: predicate, ...progressOf(result) };
  }),

  step: action(
    z.object({
      ticks: z.int().min(0).optional().describe("Default: 1, or no limit with until. 0 only pauses."),
      until,
      resume: z.boolean().default(false).describe("Let the game run again instead."),
      timeout_ms: timeout,
    }),
    async (game, { resume, timeout_ms, ...options }) => {
      if (resume) return statusOf(await game.attempt.resume());
      const result = await game.attempt.step({ ...options, timeoutMs: timeout_ms });
      return { Ticks: result.ticks, ...progressOf(result) };
    },
  ),

  click: action(
    z.object({ target: z.string().describe("An element's name, path or text. The key screen lists them.") }),
    async (game, { target }) => ({
      Target: target,
      ...statusOf(await game.attempt.click(target)),
    }),
  ),

  press: action(
    z.object({ key: z.string().describe("Such as a, Space or ArrowLeft."), motion: Motion.default("tap") }),
    async (game, { key, motion }) => ({ Key: key, ...statusOf(await game.attempt.press(key, motion)) }),
  ),

  screenshot: action(z.object({ view: View.default("game") }), async (game, { view }) => {
    const result = await game.attempt.screenshot(view);
    if (!result.png) return statusOf(result);
    const path = join(workFolder(game.root, "screenshots"), `${view}.png`);
    writeFileSync(path, result.png);
    return { ...statusOf(result), Path: path };
  }),

  logs: action(
    z.object({
      after: z.int().min(0).default(0).describe("Only those with a higher Index."),
      limit: z.int().min(1).max(2000).default(50).describe("The latest so many."),
      level: LogType.default("Log").describe("The least severe."),
    }),
    async (game, options) => {
      const { entries, total } = await game.logs(options);
      const Logs = entries.map(({ index, type, message, stackTrace, frame }) => {
        const isError = type !== "Log" && type !== "Warning";
        return {
          Index: index,
          Type: type,
          Message: message,
          StackTrace: isError ? stackTrace : undefined,
          Frame: frame,
        };
      });
      return { Status: "Ok", Total: total, Logs };
    },
  ),

  list: action(z.object({}), async (game) => {
    const { commands, keys, predicates } = await game.list();
    const lines = (entries: Entry[]) =>
      entries.map(({ signature, description }) => [signature, description].filter(Boolean).join("  # "));
    return {
      Status: "Ok",
      On: game.on,
      Notes: game.caveats,
      SaveFolder: game.saveFolder || undefined,
      Commands: lines(commands),
      Keys: lines(keys),
      Predicates: lines(predicates),
    };
  }),
};

export type ActionName = keyof typeof actions;

/** Each reply also tells of the errors that the game has logged since the one before. */
export async function perform(game: Game, name: ActionName, input: unknown): Promise<Reply> {
  const { input: schema, run } = actions[name] as Action;
  return { ...(await run(game, schema.parse(input))), Errors: newErrors(game) };
}

export function newErrors(game: Game): string[] | undefined {
  const errors = game.takeErrors().map(({ type, message }) => `${type}: ${clip(message, 400)}`);
  const more = errors.length > ERRORS_SHOWN ? [`… and ${errors.length - ERRORS_SHOWN} more`] : [];
  return errors.length > 0 ? [...errors.slice(0, ERRORS_SHOWN), ...more] : undefined;
}

function statusOf({ status, failReason, stackTrace, frame }: CallResult): Reply {
  const Status = status.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  return { Status, FailReason: failReason, StackTrace: stackTrace && clip(stackTrace, 1500), Frame: frame };
}

function progressOf(result: CallResult): Reply {
  return {
    ...statusOf(result),
    LastValue: result.lastValue,
    FramesAdvanced: result.frames,
    ElapsedMs: result.elapsedMs,
  };
}
