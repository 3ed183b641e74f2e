import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";
import { playproof, runUnprepared } from "../support/cli.js";
import { makeFolder } from "../support/project.js";

/** A user of their own, whose runs use a resident process. All their residents are stopped after the file. */
export function makeUser() {
  const home = makeFolder();
  const env = { HOME: home, XDG_STATE_HOME: home, LOCALAPPDATA: home, CI: "", PLAYPROOF_RESIDENT: "" };
  const cli = (args, more = {}) => playproof(args, { env: { ...env, ...more } });
  afterAll(() => cli(["stop", "--all"]));
  const addressFiles = () =>
    readdirSync(home, { recursive: true })
      .filter((path) => /residents.\w+\.json$/.test(path))
      .map((path) => join(home, path));
  return {
    env,
    cli,
    addressFiles,
    run: (project, args = [], more = {}) => runUnprepared(project, args, { env: { ...env, ...more } }),
    residents: () => addressFiles().map((file) => JSON.parse(readFileSync(file, "utf8"))),
  };
}

/** Each whole compile adds an image to the cache, and a patch adds none. */
export const imagesOf = (project) =>
  readdirSync(join(project, "Library/Playproof/cache")).filter((name) => name.endsWith(".dll"));

export async function livingProcesses() {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="]);
  return stdout
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), command: args.join(" ") }));
}
