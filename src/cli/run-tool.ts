import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { bodyOf, errorText } from "../operations/envelope.js";
import { fileProblem, messageOf, usageError } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import type { RunEvent } from "../shared/report.js";
import { describeProblem } from "../shared/wording.js";
import { type CliCommand, toNumber } from "./command.js";
import { print, printError } from "./console.js";
import { checkMilliseconds, editorTimeoutOption, unityOption } from "./options.js";

interface Flags {
  path?: string;
  input?: string;
  inputFile?: string;
  raw?: boolean;
  timeout?: number;
  verbose?: boolean;
  unity?: string;
  editorTimeout?: number;
}

const epilogue = `
Exits 0 whenever the call succeeded, even if tests failed, and 1 otherwise.
In CI use "playproof test", whose exit code is the verdict.

Example:
  playproof run-tool tests-run path/to/project --input '{"testClass":"LoanTests"}'`;

export const runToolCommand: CliCommand = {
  define: (program) =>
    program
      .command("run-tool")
      .description("Call a tool with JSON arguments and print its JSON reply")
      .argument("<tool>", "its name, such as tests-run, audit or doctor")
      .argument("[path]", "the project (default: the current folder)")
      .option("--path <path>", "the project, if it is not given as an argument")
      .option("--input <json>", "the tool's arguments (default: {})")
      .option("--input-file <file>", "read the arguments from a file, or from standard input with -")
      .option("--raw", "print the reply on one line")
      .option("--timeout <ms>", "for the whole call", toNumber)
      .addOption(unityOption())
      .addOption(editorTimeoutOption())
      .option("--verbose", "show progress on standard error, and the stack of an internal error")
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const flags = command.opts<Flags>();
    const [tool = "", path] = command.args;
    if (flags.verbose) process.env.PLAYPROOF_DEBUG = "1";
    const deadlineMs = await checkMilliseconds("--timeout", flags.timeout);
    const editorTimeout = await checkMilliseconds("--editor-timeout", flags.editorTimeout);
    const input = await readInput(flags, signal);
    const { callTool } = await import("../operations/tools.js");
    const structured = await callTool(tool, input, {
      project: path ?? flags.path,
      signal,
      deadlineMs,
      unity: flags.unity,
      editorTimeout,
      onEvent: flags.verbose ? narrate : undefined,
    });
    return (await printBody(command, bodyOf(structured))) ? 0 : 1;
  },

  async fail(command, failure) {
    await printBody(command, { error: errorText(failure) });
    return 1;
  },
};

async function readInput({ input, inputFile }: Flags, signal: AbortSignal): Promise<unknown> {
  const isStdin = inputFile === "-" || inputFile === "/dev/stdin";
  const origin = isStdin ? "standard input" : inputFile || "--input";
  let text = input || "{}";
  if (inputFile) {
    const stream = isStdin ? process.stdin : createReadStream(inputFile);
    const bytes = await buffer(addAbortSignal(signal, stream)).catch((error: unknown) => {
      throw new PlayproofError("usage", fileProblem("read", origin, error));
    });
    text = new TextDecoder().decode(bytes);
    if (!text.trim()) throw usageError(`There are no arguments in ${origin}.`, "Write {} for none.");
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = inputFile ? "It must be UTF-8 JSON." : "If your shell strips quotes, use --input-file.";
    throw usageError(`The arguments in ${origin} are not valid JSON: ${messageOf(error)}.`, hint);
  }
}

async function printBody(command: Command, body: object): Promise<boolean> {
  const problem = await print(`${JSON.stringify(body, null, command.opts<Flags>().raw ? undefined : 2)}\n`);
  if (problem) await printError(`error ${describeProblem(problem)}\n`);
  return !problem;
}

function narrate(event: RunEvent): void {
  if (event.type === "progress") printError(`${event.text}\n`);
  if (event.type === "test-finished") printError(`${event.result.status} ${JSON.stringify(event.result.name)}\n`);
}
