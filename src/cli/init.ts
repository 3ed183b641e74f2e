import { usageError } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import type { CliCommand } from "./command.js";
import { print } from "./console.js";
import { collect } from "./options.js";

const epilogue = `
It lists what it adds, overwrites nothing and is safe to run twice.

Examples:
  playproof init --client claude --client codex --dry-run path/to/project
  playproof init --tests --client none`;

interface Flags {
  client?: string[];
  root?: string;
  package: boolean;
  updatePackage?: boolean;
  tests?: boolean;
  dryRun?: boolean;
}

export const initCommand: CliCommand = {
  define: (program) =>
    program
      .command("init")
      .description("Add the MCP entry, the skills, the Unity package and, if asked, starter tests")
      .argument("[project]", "a Unity project, a folder inside one or a UPM package (default: the current folder)")
      .option(
        "--client <name>",
        "claude, cursor, codex or none; repeatable (default: those that the project has files for, else claude)",
        collect,
      )
      .option("--root <folder>", "the folder that you open the agent in, if it is above the project")
      .option("--no-package", "leave the Unity package out")
      .option("--update-package", "replace an older or edited Unity package, and keep that in Library/Playproof")
      .option("--tests", "also add test assemblies and starter tests, for each mode that has no tests")
      .option("--dry-run", "list what would be added, and change nothing")
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const flags = command.opts<Flags>();
    if (flags.updatePackage && !flags.package) {
      throw usageError("--update-package contradicts --no-package.", "Give only one of them.");
    }
    const { init, initWithTests } = await import("../operations/init/init.js");
    const { renderInit } = await import("../operations/init/render.js");
    if (signal.aborted) throw new PlayproofError("broken", { code: "cancelled", message: "Nothing was changed." });
    const result = await (flags.tests ? initWithTests : init)({
      project: command.args[0],
      clients: flags.client,
      root: flags.root,
      unityPackage: flags.updatePackage ? "update" : flags.package ? "add" : "none",
      dryRun: flags.dryRun === true,
    });
    const unprinted = await print(renderInit(result));
    if (unprinted) throw new PlayproofError("broken", unprinted);
    return 0;
  },
};
