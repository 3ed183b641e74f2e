import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** The user's machine, as far as paths and system commands depend on it. */
export interface Host {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export function thisHost(): Host {
  return { platform: process.platform, env: process.env, home: homedir() };
}

/** The folder that an environment variable names, else its default beneath the home folder. */
export function folderFrom({ env, home }: Host, variable: string, ...fallback: string[]): string {
  const value = env[variable];
  return value && isAbsolute(value) ? value : join(home, ...fallback);
}

/** Where Playproof keeps state that outlives a project folder. No cleaner empties it. It may not exist yet. */
export function userFolder(host: Host = thisHost()): string {
  if (host.platform === "win32") return join(folderFrom(host, "LOCALAPPDATA", "AppData", "Local"), "Playproof");
  if (host.platform === "darwin") return join(host.home, "Library", "Application Support", "Playproof");
  return join(folderFrom(host, "XDG_STATE_HOME", ".local", "state"), "playproof");
}
