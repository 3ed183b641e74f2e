import { join } from "node:path";
import { execa } from "execa";
import { build } from "rolldown";
import { makeFolder } from "../../support/project.js";
import { support } from "./machine.js";

const temporary = makeFolder();
// It starts once for each kill point, and as separate modules it would spend most of its life loading them.
const program = join(makeFolder(), "run.mjs");
await build({ input: join(support, "run.js"), platform: "node", output: { file: program, comments: false } });

/** Starts run.js. With `killAt`, it is killed at that step. */
export function startChild({ project, host, home }, { killAt = 0, steps = "all", ...job }) {
  const args = ["--require", join(support, "kill-switch.cjs"), program];
  return execa(process.execPath, [...args, JSON.stringify({ project, host, ...job })], {
    env: { HOME: home, TMPDIR: temporary, KILL_AT: String(killAt), KILL_STEPS: steps },
    extendEnv: false,
    reject: false,
  });
}
