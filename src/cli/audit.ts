import type { Command } from "commander";
import type { AuditOptions } from "../operations/audit.js";
import { PlayproofError } from "../shared/problem.js";
import type { CliCommand } from "./command.js";
import { standardConsole } from "./console.js";
import { collect, timeOptions, withOptions } from "./options.js";

type Flags = AuditOptions & { reporter?: string[] };

const epilogue = `
It needs no Unity. It runs the tests headless to see what keeps them in the
Editor; --static leaves that out.

Exit codes:
  0 no error   1 a finding is an error   2 bad usage
  3 does not compile   6 the audit broke

Examples:
  playproof audit path/to/project
  playproof audit --static --reporter sarif=audit.sarif
  playproof audit --static --build Builds/Release`;

export const auditCommand: CliCommand = {
  define: (program) =>
    withOptions(program.command("audit"), timeOptions())
      .description("Measure how testable a project is, and name the change that would help most")
      .argument("[project]", "a Unity project, a folder inside one or a UPM package (default: the current folder)")
      .option("--static", "read the source only, and run no test")
      .option("--build <folder>", "also look for the bridge and for tests in this built player")
      .option("--reporter <name[=file]>", "terminal, json, html, sarif or github", collect)
      .option("--update-baseline", "record today's findings in playproof-baseline.json, so that only new ones fail")
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const { reporter: _, ...options } = command.opts<Flags>();
    const reporters = await openReporters(command);
    const { runAudit, refuseAudit } = await import("../operations/audit.js");
    const [refusal, ...more] = reporters.refusals;
    if (refusal) return reporters.finish(refuseAudit(new PlayproofError("usage", refusal, ...more)));
    return reporters.finish(await runAudit({ ...options, project: command.args[0], signal }, reporters));
  },

  async fail(command, failure) {
    const { refuseAudit } = await import("../operations/audit.js");
    return (await openReporters(command)).finish(refuseAudit(failure));
  },
};

async function openReporters(command: Command) {
  const { Reporters } = await import("../operations/reporters.js");
  const { auditFormats } = await import("../operations/audit-formats.js");
  return new Reporters(auditFormats, command.opts<Flags>().reporter ?? [], standardConsole);
}
