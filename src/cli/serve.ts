import { usageError } from "../shared/failure.js";
import type { CliCommand } from "./command.js";

export const serveCommand: CliCommand = {
  define: (program) => program.command("serve", { hidden: true }),
  run: () => Promise.reject(usageError("This release has no serve command.")),
};
