import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { projectPath } from "../../project/files.js";
import type { Problem } from "../../shared/problem.js";
import { plural } from "../../shared/wording.js";
import { destinationOf } from "./disk.js";
import { type Layout, repositoryOf } from "./layout.js";
import type { Step } from "./step.js";

/** Says so if the command of the MCP entry would not start on this machine. */
export function commandCautions({ root, localScript }: Layout): Problem[] {
  const missing = (message: string, hint: string): Problem[] => [{ code: "command-missing", message, hint }];
  const command = localScript ? "node" : "playproof";
  if (!placesOnPath(command, process.env, process.platform).some((path) => existsSync(path))) {
    return missing(
      `The MCP entry runs ${command}, which is not on PATH.`,
      localScript
        ? "Add Node's folder to PATH."
        : "Run npm install --global with Playproof's folder or tarball. Not with its name: it is not on the npm registry.",
    );
  }
  if (!localScript || existsSync(localScript)) return [];
  return missing(`The MCP entry runs ${projectPath(root, localScript)}, which is not there.`, "Run npm install.");
}

/** Where an agent would look for a command. The folders that npm adds to PATH for one run are not among them. */
export function placesOnPath(command: string, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const paths = platform === "win32" ? win32 : posix;
  const endings = platform === "win32" ? (env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").split(";").filter(Boolean) : [""];
  return (env.PATH ?? "")
    .split(paths.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => paths.isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder))
    .flatMap((folder) => endings.map((ending) => paths.join(folder, command + ending)));
}

/** Says so if a teammate would not get the step's files. With no git there is nothing to say. */
export function gitCautions({ path, files = [""] }: Step, { root }: Layout): Problem[] {
  const real = destinationOf(path);
  const repository = real && repositoryOf(real);
  if (!repository) return [];
  const input = files.map((file) => `./${projectPath(repository, join(real, file))}\0`).join("");
  const options = { cwd: repository, input, timeout: 30_000, windowsHide: true };
  const stdout = spawnSync("git", ["check-ignore", "--verbose", "-z", "--stdin"], options).stdout?.toString() ?? "";
  // Each match is a file of rules, a line, a pattern and a path. A pattern with ! brings a file back in.
  const matches = [...stdout.matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0[^\0]*\0/g)];
  const ignored = matches.filter(([, , , pattern]) => !pattern?.startsWith("!"));
  if (!ignored[0]) return [];
  const [, source, line, pattern] = ignored[0];
  const what = ignored.length === files.length ? "this" : `${plural(ignored.length, "file")} of this`;
  const message = `Git ignores ${what}, by the rule ${pattern} at ${source}:${line}, so a teammate's clone will lack it.`;
  const hint = "Change that rule, or commit it with git add --force.";
  return [{ code: "git-ignored", file: projectPath(root, path), message, hint }];
}
