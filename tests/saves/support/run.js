// One use of the built library, in a process that a test can kill or suspend.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { protectSaves, recoverSaves } from "../../../dist/node/editor/saves/protect.js";

const { action, project, host, writes = [] } = JSON.parse(process.argv[2]);
const { signal } = new AbortController();
const say = (value) => console.log(JSON.stringify(value));

if (action === "recover") {
  for (const problem of await recoverSaves(project, { signal }, host)) say(problem);
} else {
  const options = { runId: "run-child", allowUnprotected: false, signal, onProgress() {}, onProblem: say };
  const saves = await protectSaves(project, options, host);
  for (const [path, content] of writes) {
    if (content === null) rmSync(path, { recursive: true, force: true });
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
  say("tested");
  if (action === "die") process.kill(process.pid, "SIGKILL");
  if (action === "hold") await new Promise((resolve) => process.stdin.on("end", resolve).resume());
  await saves.restore({ testsMayStillRun: false });
}
