// Preloaded into a real process. It counts each file-system call on a path in $HOME, and each command, and sends the
// process SIGKILL at step $KILL_AT: before a call, half-way through a write, or while a command runs.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { HOME, KILL_AT, KILL_STEPS } = process.env;
// A kill before one of these leaves the disk exactly as a kill before the next change does.
const READS = new Set(["lstat", "stat", "statfs", "realpath", "readdir", "readlink", "readFile", "open", "sync"]);
let steps = 0;

const counts = { all: () => true, changes: (name) => !READS.has(name), commands: (name) => name === "command" };

function step(name, lastAct = () => {}) {
  if (!counts[KILL_STEPS](name) || ++steps !== Number(KILL_AT)) return;
  lastAct();
  process.kill(process.pid, "SIGKILL");
}

function tear(path, content) {
  const bytes = Buffer.from(content);
  fs.writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
}

for (const [name, call] of Object.entries(fs.promises)) {
  if (typeof call !== "function") continue;
  fs.promises[name] = async (...args) => {
    if (!String(args[0]).startsWith(HOME)) return call(...args);
    const isIdle = name === "mkdir" && fs.existsSync(args[0]);
    step(isIdle ? "stat" : name);
    if (name === "writeFile") step("tear", () => tear(args[0], args[1]));
    if (name === "copyFile") step("tear", () => tear(args[1], fs.readFileSync(args[0])));
    const result = await call(...args);
    if (name === "open") {
      const sync = result.sync.bind(result);
      result.sync = () => step("sync") ?? sync();
    }
    return result;
  };
}

const { execFile } = childProcess;
childProcess.execFile = (file, args, options, done) => {
  step("spawn");
  // The command outlives the kill and finishes its work.
  step("command", () => childProcess.spawnSync(file, args, options));
  return execFile(file, args, options, done);
};
syncBuiltinESMExports();
