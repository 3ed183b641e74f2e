import { PlayproofError } from "../shared/problem.js";
import { type CliCommand, toNumber } from "./command.js";
import { printError } from "./console.js";
import { checkMilliseconds, editorTimeoutOption, servedProject, unityOption } from "./options.js";

const epilogue = `
An MCP client starts this command itself. "playproof init" adds it to the client's settings.

Example:
  claude mcp add playproof -- playproof mcp path/to/project`;

export const mcpCommand: CliCommand = {
  define: (program) =>
    program
      .command("mcp")
      .description("Serve the tools to an MCP client on standard input and output")
      .argument(...servedProject)
      .option("--wait <ms>", "how long a call blocks before it answers Processing (default: 45000)", toNumber)
      .addOption(unityOption())
      .addOption(editorTimeoutOption())
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const { wait, unity, ...flags } = command.opts<{ wait?: number; unity?: string; editorTimeout?: number }>();
    const editorTimeout = await checkMilliseconds("--editor-timeout", flags.editorTimeout);
    const waitMs = await checkMilliseconds("--wait", wait);
    const { serveMcp } = await import("../mcp/server.js");
    const log = (text: string) => printError(`playproof mcp: ${text}\n`);
    if (process.stdin.isTTY) log("Waiting for an MCP client on standard input. Ctrl-C stops.");
    await serveMcp({ project: command.args[0], unity, editorTimeout, waitMs, signal, log });
    if (signal.reason instanceof PlayproofError) throw signal.reason;
    return 0;
  },
};
