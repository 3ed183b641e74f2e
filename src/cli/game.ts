import { copyFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { KeptGame } from "../operations/game/keeper-client.js";
import { usageError } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import { exitCodes } from "../shared/report.js";
import { type CliCommand, toNumber } from "./command.js";
import { print, printError } from "./console.js";
import { type HostFlags, hostOf, hostOptions } from "./game-options.js";
import { checkMilliseconds } from "./options.js";

interface Flags extends HostFlags {
  name?: string;
  deleteSaves?: boolean;
  until?: string;
  wait?: boolean;
  timeout?: number;
  ticks?: number;
  motion?: string;
  view?: string;
  out?: string;
  after?: number;
  limit?: number;
  level?: string;
}

interface Subcommand {
  description: string;
  argument?: [name: string, description: string];
  options?: Option[];
  example: string;
  run(game: KeptGame, flags: Flags, argument: string): Promise<Record<string, unknown>>;
}

const timeout = () => new Option("--timeout <ms>", "(default: 30000)").argParser(toNumber);

function count(flag: string, description: string, least: number, most = 2 ** 31 - 1): Option {
  return new Option(flag, description).argParser((text) => {
    if (toNumber(text) >= least && toNumber(text) <= most) return toNumber(text);
    throw usageError(`${flag.split(" ")[0]}: expected a whole number from ${least} to ${most}.`);
  });
}

const subcommands = (): Record<string, Subcommand> => ({
  start: {
    description: "Start the game, leave it running, and list what it exposes",
    options: [...hostOptions(), new Option("--delete-saves", "empty its sandbox first")],
    example: "--editor path/to/project",
    run: async (game, flags) => game.start({ ...(await hostOf(flags)), deleteSaves: flags.deleteSaves }),
  },
  restart: {
    description: "Quit it and start it again, with the same saved data",
    example: "",
    run: (game) => game.ask("restart"),
  },
  stop: { description: "Quit it", example: "", run: (game) => game.stop() },
  list: { description: "List its commands, state keys and predicates", example: "", run: (game) => game.ask("list") },
  cmd: {
    description: "Run a command",
    argument: ["<command>", "its name and arguments, in quotes"],
    options: [
      new Option("--until <predicate>", "arm this before the command runs, and wait for it"),
      new Option("--no-wait", "do not wait for an async command"),
      timeout(),
    ],
    example: '"save" --until save_finished',
    run: (game, { until, wait, timeout: timeout_ms }, command) => game.ask("cmd", { command, until, wait, timeout_ms }),
  },
  state: {
    description: "Read a state key",
    argument: ["<key>", "a key, or a path beneath one"],
    example: "world.Stock",
    run: (game, _, key) => game.ask("state", { key }),
  },
  wait: {
    description: "Wait for a predicate",
    argument: ["<predicate>", "name, name:argument or a comparison"],
    options: [timeout()],
    example: '"day >= 10"',
    run: (game, { timeout: timeout_ms }, predicate) => game.ask("wait", { predicate, timeout_ms }),
  },
  step: {
    description: "Pause it and advance it",
    options: [
      count("--ticks <count>", "(default: 1, or no limit with --until; 0 only pauses)", 0),
      new Option("--until <predicate>", "stop there"),
      timeout(),
    ],
    example: "--ticks 100 --until game_over",
    run: (game, { ticks, until, timeout: timeout_ms }) => game.ask("step", { ticks, until, timeout_ms }),
  },
  resume: { description: "Let it run again", example: "", run: (game) => game.ask("step", { resume: true }) },
  click: {
    description: "Click a UI element",
    argument: ["<target>", "its name, the end of its path, or its text"],
    example: '"End day"',
    run: (game, _, target) => game.ask("click", { target }),
  },
  press: {
    description: "Press a key, in a browser",
    argument: ["<key>", "such as a, Space or ArrowLeft"],
    options: [
      new Option("--motion <motion>", "tap it (the default), hold it or let it go").choices(["tap", "down", "up"]),
    ],
    example: "ArrowLeft --motion down",
    run: (game, { motion }, key) => game.ask("press", { key, motion }),
  },
  screenshot: {
    description: "Save a picture of it",
    options: [
      new Option("--view <view>", "the game's own (the default), or the Editor's Scene view").choices([
        "game",
        "scene",
      ]),
      new Option("--out <file>", "the PNG to write"),
    ],
    example: "--out menu.png",
    async run(game, { view, out }) {
      const reply = await game.ask("screenshot", { view });
      if (!out || typeof reply.Path !== "string") return reply;
      copyFileSync(reply.Path, out);
      return { ...reply, Path: resolve(out) };
    },
  },
  logs: {
    description: "Read its latest logs",
    options: [
      new Option("--level <type>", "the least severe").choices(["Log", "Warning", "Assert", "Error", "Exception"]),
      count("--limit <count>", "(default: 50)", 1, 2000),
      count("--after <index>", "only later ones", 0),
    ],
    example: "--level Warning",
    run: (game, { level, limit, after }) => game.ask("logs", { level, limit, after }),
  },
});

const exitCodeOf: Record<string, number> = {
  Ok: 0,
  Running: 0,
  Unknown: exitCodes.usage,
  Invalid: exitCodes.usage,
  NeedsEditor: exitCodes.incomplete,
  NeedsScreen: exitCodes.incomplete,
};

const epilogue = `
Each prints one JSON object, and exits 0 only if its Status is Ok or Running.

Example:
  playproof game start path/to/project
  playproof game cmd "build farm" path/to/project
  playproof game stop path/to/project`;

export const gameCommand: CliCommand = {
  define(program) {
    const game = program.command("game").description("Drive a running game").addHelpText("after", epilogue);
    for (const [name, { description, argument, options = [], example }] of Object.entries(subcommands())) {
      const command = game.command(name).description(description);
      if (argument) command.argument(...argument);
      command.argument("[project]", "a Unity project, or a folder with a playproof.json (default: the current folder)");
      command.option("--name <name>", "which game, if several run");
      for (const option of options) command.addOption(option);
      command.addHelpText("after", `\nExample:\n  playproof game ${name} ${example}`.trimEnd());
    }
    return game;
  },

  async run(command: Command, signal) {
    const { argument, run } = subcommands()[command.name()] as Subcommand;
    const flags = command.opts<Flags>();
    const [given = "", project] = argument ? command.args : ["", ...command.args];
    await checkMilliseconds("--timeout", flags.timeout);
    const { KeptGame } = await import("../operations/game/keeper-client.js");
    const onEvent = process.stderr.isTTY
      ? (event: { text?: string; type: string }) => void printError(`${event.text}\n`)
      : undefined;
    const reply = await run(new KeptGame({ project, signal, onEvent }, flags.name), flags, given);
    const unprinted = await print(`${JSON.stringify(reply, null, 2)}\n`);
    if (unprinted) throw new PlayproofError("broken", unprinted);
    return exitCodeOf[String(reply.Status)] ?? exitCodes.failed;
  },
};
