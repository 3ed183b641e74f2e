import { usageError } from "../shared/failure.js";
import type { CliCommand } from "./command.js";

export const parityCommand: CliCommand = {
  define: (program) => program.command("parity", { hidden: true }),
  run: () => Promise.reject(usageError("This release has no parity command.")),
};
