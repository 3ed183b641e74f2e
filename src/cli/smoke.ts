import type { Command } from "commander";
import { PlayproofError } from "../shared/problem.js";
import { checkNames } from "../shared/smoke.js";
import { type CliCommand, toNumber } from "./command.js";
import { standardConsole } from "./console.js";
import { type HostFlags, hostOf, hostOptions } from "./game-options.js";
import { checkMilliseconds, collect, withOptions } from "./options.js";

type Flags = HostFlags & { record?: string; deadline?: number; reporter?: string[] };

const epilogue = `
playproof.json tells the checks the game's commands and keys.
--reporter can be repeated.

Exit codes:
  0 passed   1 failed   2 bad usage   3 does not compile
  5 it needs a screen or the Editor   6 the run broke

Examples:
  playproof smoke save-load path/to/project
  playproof smoke wiring --editor --reporter html=wiring.html
  playproof smoke old-saves --record v1.4`;

export const smokeCommand: CliCommand = {
  define: (program) =>
    withOptions(program.command("smoke"), hostOptions())
      .description("Run a packaged check on the running game")
      .argument("<check>", checkNames.join(", "))
      .argument("[project]", "a Unity project, or a folder with a playproof.json (default: the current folder)")
      .option("--record <name>", "for old-saves: add a save of this version, or record the state of one that you added")
      .option("--deadline <ms>", "for the whole check", toNumber)
      .option("--reporter <name[=file]>", "terminal, json or html", collect)
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const flags = command.opts<Flags>();
    const [check = "", project] = command.args;
    const deadlineMs = await checkMilliseconds("--deadline", flags.deadline);
    const host = await hostOf(flags);
    const reporters = await openReporters(command);
    const { runSmoke, refuseSmoke } = await import("../operations/smoke.js");
    const [refusal, ...more] = reporters.refusals;
    if (refusal) return reporters.finish(await refuseSmoke(check, new PlayproofError("usage", refusal, ...more)));
    const options = { ...host, project, record: flags.record, deadlineMs, signal, onEvent: reporters.onEvent };
    // Bad set-up can show after the game has run, and then the report also says what became of the saves.
    return reporters.finish(await runSmoke(check, options), { isAlwaysShown: true });
  },

  async fail(command, failure) {
    const reporters = await openReporters(command);
    const { refuseSmoke } = await import("../operations/smoke.js");
    return reporters.finish(await refuseSmoke(command.args[0] ?? "", failure));
  },
};

async function openReporters(command: Command) {
  const { Reporters } = await import("../operations/reporters.js");
  const { smokeFormats } = await import("../operations/smoke-formats.js");
  return new Reporters(smokeFormats, command.opts<Flags>().reporter ?? [], standardConsole);
}
