import { Command, CommanderError } from "commander";
import { toFailure, usageError } from "../shared/failure.js";
import type { PlayproofError } from "../shared/problem.js";
import { exitCodes } from "../shared/report.js";
import { playproofVersion } from "../shared/version.js";
import { describeProblem } from "../shared/wording.js";
import { auditCommand } from "./audit.js";
import type { CliCommand } from "./command.js";
import { print, printError } from "./console.js";
import { doctorCommand } from "./doctor.js";
import { gameCommand } from "./game.js";
import { initCommand } from "./init.js";
import { mcpCommand } from "./mcp.js";
import { mergeCommand } from "./merge.js";
import { withAttachedValues } from "./options.js";
import { parityCommand } from "./parity.js";
import { runToolCommand } from "./run-tool.js";
import { serveCommand } from "./serve.js";
import { smokeCommand } from "./smoke.js";
import { residentCommand, stopCommand } from "./stop.js";
import { testCommand } from "./test.js";

const commands: CliCommand[] = [
  testCommand,
  gameCommand,
  smokeCommand,
  auditCommand,
  parityCommand,
  mergeCommand,
  runToolCommand,
  mcpCommand,
  serveCommand,
  initCommand,
  doctorCommand,
  stopCommand,
  residentCommand,
];

/** Runs a command line and resolves to its exit code, with all output flushed. */
export async function main(args: string[]): Promise<number> {
  const signal = abortOnTermination();
  const program = new Command("playproof")
    .description("Prove that a Unity or TypeScript game works: run its tests, drive it, and check its saves.")
    .version(playproofVersion)
    .addHelpText("after", "\nExample:\n  playproof test --headless path/to/project")
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  let exitCode = 0;
  let fail = printFailure;
  let helpCommand = "playproof --help";
  for (const each of commands) {
    const command = each.define(program);
    for (const leaf of command.commands.length > 0 ? command.commands : [command]) {
      leaf.action(async () => {
        exitCode = await each.run(leaf, signal);
      });
    }
    program.hook("preSubcommand", (_, chosen) => {
      if (chosen !== command) return;
      helpCommand = `playproof ${command.name()} --help`;
      fail = (failure) => each.fail?.(command, failure) ?? printFailure(failure);
    });
  }

  try {
    await program.parseAsync(withAttachedValues(program, args), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) exitCode = await fail(toFailure(error));
    else if (error.exitCode === 0) exitCode = 0;
    else if (error.code === "commander.help") exitCode = exitCodes.usage;
    else exitCode = await fail(usageError(sentence(error.message), `See ${helpCommand}.`));
  }
  await Promise.all([print(""), printError("")]);
  return exitCode;
}

/** Turns whatever would end the process into an abort, so that the run can clean up and write its report. */
function abortOnTermination(): AbortSignal {
  const controller = new AbortController();
  // Not `once`: under npm one Ctrl-C arrives twice, from the terminal and from npm.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  process.on("uncaughtException", (error) => controller.abort(toFailure(error)));
  return controller.signal;
}

async function printFailure(failure: PlayproofError): Promise<number> {
  await printError(failure.problems.map((problem) => `error ${describeProblem(problem)}\n`).join(""));
  return exitCodes[failure.kind];
}

function sentence(commanderMessage: string): string {
  return commanderMessage.replace(/^error: (.)/, (_, first: string) => first.toUpperCase()).replace("\n", " ");
}
