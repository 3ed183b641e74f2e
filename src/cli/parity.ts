import { Option } from "commander";
import type { ParityOptions } from "../operations/parity.js";
import { PlayproofError } from "../shared/problem.js";
import type { CliCommand } from "./command.js";
import { standardConsole } from "./console.js";
import { collect, editorOptions, filterOptions, timeOptions, withOptions } from "./options.js";

const epilogue = `
Runs the Edit Mode tests headless and in the Editor, and lists each one whose
status differs. Exits 1 if one that is not pinned does. The other exit codes
are those of "playproof test".

Examples:
  playproof parity path/to/project
  playproof parity --results editmode-results.xml --pin`;

export const parityCommand: CliCommand = {
  define: (program) =>
    withOptions(program.command("parity"), filterOptions(), editorOptions(), timeOptions())
      .description("Compare headless verdicts with Unity's")
      .argument("[project]", "a Unity project or a folder inside one (default: the current folder)")
      .option("--results <file>", "compare with this results file of Unity's, and use no Editor", collect)
      .option("--pin", "from now on run the tests that differ only in the Editor")
      .addOption(new Option("--reporter <name>", "the format").choices(["terminal", "json"]).default("terminal"))
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const { reporter, ...options } = command.opts<ParityOptions & { reporter: string }>();
    const { compareWithUnity, renderParity, showProgress } = await import("../operations/parity.js");
    const { print, live, useColor } = standardConsole;
    const isJson = reporter === "json";
    const onEvent = isJson ? undefined : showProgress({ write: print }, live).onEvent;
    const report = await compareWithUnity({ ...options, project: command.args[0], signal }, { onEvent });
    const unprinted = await print(isJson ? `${JSON.stringify(report, null, 2)}\n` : renderParity(report, useColor));
    if (unprinted) throw new PlayproofError("broken", unprinted);
    return report.exitCode;
  },
};
