import { usageError } from "../shared/failure.js";
import type { CliCommand } from "./command.js";

export const mcpCommand: CliCommand = {
  define: (program) => program.command("mcp", { hidden: true }),
  run: () => Promise.reject(usageError("This release has no mcp command.")),
};
