import { usageError } from "../shared/failure.js";
import type { CliCommand } from "./command.js";

export const initCommand: CliCommand = {
  define: (program) => program.command("init", { hidden: true }),
  run: () => Promise.reject(usageError("This release has no init command.")),
};
