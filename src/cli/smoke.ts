import { Option } from "commander";
import { PlayproofError } from "../shared/problem.js";
import { checkNames } from "../shared/smoke.js";
import { type CliCommand, toNumber } from "./command.js";
import { standardConsole } from "./console.js";
import { type HostFlags, hostOf, hostOptions } from "./game-options.js";
import { checkMilliseconds, withOptions } from "./options.js";

const epilogue = `
playproof.json tells the checks the game's commands and keys.

Exit codes:
  0 passed   1 failed   2 bad usage   3 does not compile
  5 it needs a screen or the Editor   6 the run broke

Examples:
  playproof smoke save-load path/to/project
  playproof smoke wiring --editor
  playproof smoke old-saves --record v1.4`;

export const smokeCommand: CliCommand = {
  define: (program) =>
    withOptions(program.command("smoke"), hostOptions())
      .description("Run a packaged check on the running game")
      .argument("<check>", checkNames.join(", "))
      .argument("[project]", "a Unity project, or a folder with a playproof.json (default: the current folder)")
      .option("--record <name>", "for old-saves: add a save of this version, or record the state of one that you added")
      .option("--deadline <ms>", "for the whole check", toNumber)
      .addOption(new Option("--reporter <name>", "the format").choices(["terminal", "json"]).default("terminal"))
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const flags = command.opts<HostFlags & { record?: string; deadline?: number; reporter: string }>();
    const [check = "", project] = command.args;
    const deadlineMs = await checkMilliseconds("--deadline", flags.deadline);
    const { runSmoke, renderSmoke, showProgress } = await import("../operations/smoke.js");
    const { print, live, useColor } = standardConsole;
    const isJson = flags.reporter === "json";
    const progress = isJson ? undefined : showProgress({ write: print }, live);
    const options = {
      ...(await hostOf(flags)),
      project,
      record: flags.record,
      deadlineMs,
      signal,
      onEvent: progress?.onEvent,
    };
    const report = await runSmoke(check, options).finally(progress?.stop);
    const unprinted = await print(isJson ? `${JSON.stringify(report, null, 2)}\n` : renderSmoke(report, useColor));
    if (unprinted) throw new PlayproofError("broken", unprinted);
    return report.exitCode;
  },
};
