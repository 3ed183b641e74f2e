import { usageError } from "../../shared/failure.js";
import type { Host, HostOptions } from "./host.js";
import { launchProcess } from "./process.js";

/** Any program that starts a .NET game with the bridge. No shell reads its words. */
export function commandHost({ root, config, sandbox }: HostOptions): Host {
  const [executable, ...args] = config.command ?? [];
  if (!executable)
    throw usageError("No command is configured.", 'Set game.command in playproof.json, such as ["dotnet", "run"].');
  return {
    safeFolders: [sandbox],
    launch: async (folder) => launchProcess(folder, { executable, args, cwd: root, env: {}, showsWindow: true }),
    async close() {},
  };
}
