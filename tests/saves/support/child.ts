import { join } from "node:path";
import { execa } from "execa";
import { makeFolder } from "../../support/project.js";
import { support } from "./machine.js";

const temporary = makeFolder();

/** Starts run.js. With `killAt`, it is killed at that step. */
export function startChild({ project, host, home }, { killAt = 0, steps = "all", ...job }) {
  const args = ["--require", join(support, "kill-switch.cjs"), join(support, "run.js")];
  return execa(process.execPath, [...args, JSON.stringify({ project, host, ...job })], {
    env: { HOME: home, TMPDIR: temporary, KILL_AT: String(killAt), KILL_STEPS: steps },
    extendEnv: false,
    reject: false,
  });
}
