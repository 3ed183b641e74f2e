import type { Command } from "commander";
import type { TestOptions } from "../operations/test.js";
import { PlayproofError } from "../shared/problem.js";
import type { CliCommand } from "./command.js";
import { standardConsole } from "./console.js";
import { collect, editorOptions, filterOptions, timeOptions, withOptions } from "./options.js";

type Flags = TestOptions & { reporter?: string[] };

const epilogue = `
Each filter, --exclude and --reporter can be repeated. A test must match every
filter that is given, by any one of its values.

Exit codes:
  0 passed   1 failed   2 bad usage   3 does not compile
  4 no test ran   5 no Editor was found   6 the run broke

Examples:
  playproof test --mode all path/to/project
  playproof test --headless path/to/project
  playproof test --headless --class LoanTests --reporter junit=results.xml`;

export const testCommand: CliCommand = {
  // Values are judged after parsing, so that a bad one cannot hide a --reporter that follows it.
  define: (program) =>
    withOptions(program.command("test"), filterOptions(), editorOptions(), timeOptions())
      .description("Run a project's tests")
      .argument("[project]", "a Unity project, a folder inside one or a UPM package (default: the current folder)")
      .option("--headless", "use no Editor: tests that need one are counted, and do not fail the run")
      .option("--editor", "run every selected test in the Editor")
      .option("--mode <mode>", "edit, play or all (default: edit)")
      .option("--list", "list the selected tests and run none")
      .option("--reporter <name[=file]>", "terminal, json, junit, nunit, github or html", collect)
      .option("--update-baseline", "record what needs the Editor in playproof-baseline.json")
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const { reporter: _, ...options } = command.opts<Flags>();
    const reporters = await openReporters(command);
    const { test, refuseTest } = await import("../operations/test.js");
    const [refusal, ...more] = reporters.refusals;
    const report = refusal
      ? refuseTest(new PlayproofError("usage", refusal, ...more))
      : await test({ ...options, project: command.args[0], signal }, { onEvent: reporters.onEvent });
    return reporters.finish(report);
  },

  async fail(command, failure) {
    const reporters = await openReporters(command);
    const { refuseTest } = await import("../operations/test.js");
    return reporters.finish(refuseTest(failure));
  },
};

async function openReporters(command: Command) {
  const { Reporters } = await import("../operations/reporters.js");
  const { testFormats } = await import("../operations/test-formats.js");
  const { reporter = [], list = false } = command.opts<Flags>();
  return new Reporters(testFormats, reporter, standardConsole, { list });
}
