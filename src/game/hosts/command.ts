import { npmRunPathEnv } from "npm-run-path";
import { usageError } from "../../shared/failure.js";
import type { Host, HostOptions } from "./host.js";
import { launchProcess } from "./process.js";

/** Any program that starts a game with a bridge. No shell reads its words. */
export function commandHost({ root, config, sandbox }: HostOptions): Host {
  const [executable, ...args] = config.command ?? [];
  if (!executable)
    throw usageError("No command is configured.", 'Set game.command in playproof.json, such as ["dotnet", "run"].');
  // Without this condition, Node resolves `playproof/bridge` to a module that does nothing.
  const NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --conditions=playproof`.trim();
  const env = { ...npmRunPathEnv({ cwd: root, addExecPath: false }), NODE_OPTIONS };
  return {
    safeFolders: [sandbox],
    launch: async (folder) => launchProcess(folder, { executable, args, cwd: root, env, showsWindow: true }),
    async close() {},
  };
}
