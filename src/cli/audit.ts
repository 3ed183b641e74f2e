import type { CliCommand } from "./command.js";
import { collect, timeOptions, withOptions } from "./options.js";
import { reporting } from "./reporting.js";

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

  ...reporting({
    formats: async () => (await import("../operations/audit-formats.js")).auditFormats,
    run: async (options, view) => (await import("../operations/audit.js")).runAudit(options, view),
    refuse: async (failure) => (await import("../operations/audit.js")).refuseAudit(failure),
  }),
};
