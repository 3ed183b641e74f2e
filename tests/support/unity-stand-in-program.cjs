// The process behind unity-stand-in.ts. Its wording is that of Unity's logs.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { dirname, join, resolve } = require("node:path");
const { parseFlags, resultsXml, select } = require("./unity-stand-in-runner.cjs");

const forever = () => new Promise(() => setInterval(() => {}, 1000));

module.exports = async function standIn(install) {
  const script = JSON.parse(fs.readFileSync(join(install, "script.json"), "utf8"));
  if (script.ignoresSigterm) process.on("SIGTERM", () => {});
  const args = process.argv.slice(2);
  const flags = parseFlags(args);
  const project = flags.get("-projectPath");
  const record = (entry) =>
    fs.appendFileSync(join(install, "journal.jsonl"), `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
  const logFile = flags.get("-logFile") && fs.openSync(flags.get("-logFile"), "w");
  const log = (...lines) => logFile && fs.writeSync(logFile, `${lines.join("\n")}\n`);
  const lock = join(project, "Temp/UnityLockfile");
  let holdsLock = false;
  const exit = (code) => {
    if (holdsLock) fs.rmSync(lock, { force: true });
    process.exit(script.exitCode ?? code);
  };
  const crash = () => {
    log("Caught fatal signal - signo:11 code:1 errno:0 addr:(nil)", "Obtained 2 stack frames.");
    log("#0  0x007f3a5c842520 in __sigaction", "#1  0x0055d0c1a2b3c4 in PlayerLoop()");
    process.exit(script.exitCode ?? 139);
  };
  const reach = async (moment) => {
    if (script.crashWhile === moment) crash();
    if (script.hangWhile === moment) await forever();
  };

  record({ args, parent: process.ppid });
  if (script.replayLog) {
    fs.writeSync(logFile, fs.readFileSync(script.replayLog));
    exit(1);
  }
  const settings = fs.readFileSync(join(project, "ProjectSettings/ProjectVersion.txt"), "utf8");
  const version = script.version ?? /m_EditorVersion:\s*(\S+)/.exec(settings)[1];
  log(
    `Unity Editor version:    ${version} (0123456789ab)`,
    "[Licensing::Client] Handshaking with LicensingClient:",
    "  Session Id:              5f0c1d2e3a4b5c6d7e8f9a0b1c2d3e4f",
    "  Machine Id:              c3RhbmQtaW4gbWFjaGluZSBpZCE=",
    "[Licensing::Module] Error: Access token is unavailable; failed to update",
    '[Licensing::Module] Serial number assigned to: "F4-ABCD-EFGH-JKLM-NPQR-XXXX"',
  );
  for (const detached of script.children ? [false, true] : []) {
    record({ child: spawn("sleep", ["600"], { detached, stdio: "ignore" }).pid });
  }
  if (script.noLicence) {
    log("No valid Unity Editor license found. Please activate your license.");
    exit(198);
  }
  await reach("starting");
  log(`Successfully changed project path to: ${project}`);
  if (isHeld(lock)) {
    log("It looks like another Unity instance is running with this project open.");
    exit(1);
  }
  fs.mkdirSync(dirname(lock), { recursive: true });
  fs.writeSync(fs.openSync(lock, "w"), String(process.pid));
  holdsLock = true;
  log(`Initialize engine version: ${version} (0123456789ab)`, "DisplayProgressbar: Compiling Scripts");
  for (let megabytes = 0; megabytes < (script.logMegabytes ?? 0); megabytes++) {
    log(megabytes % 2 ? "x".repeat(2 ** 20) : `Start importing Assets/${"a".repeat(1000)}\n`.repeat(1024));
  }
  if (script.compileErrors) {
    log(...script.compileErrors, ...script.compileErrors, ...script.compileErrors, "Scripts have compiler errors.");
    exit(1);
  }
  await reach("loading");
  if (flags.has("-quit")) exit(0);
  if (!flags.has("-runTests")) {
    const [command, ...rest] = script.whileOpen ?? [];
    if (command) record({ child: spawn(command, rest, { stdio: "inherit" }).pid });
    console.log("open");
    await forever();
  }

  log("Running tests for ExecutionSettings with details:");
  await reach("testing");
  const mode = flags.get("-testPlatform")?.toLowerCase() === "playmode" ? "play" : "edit";
  const tests = select(script.tests ?? [], mode, flags);
  for (const test of tests.filter(({ outcome }) => outcome !== "ignored" && outcome !== "explicit")) {
    for (const path of test.deletes ?? []) fs.rmSync(resolve(project, path), { recursive: true, force: true });
    for (const [path, text] of Object.entries(test.writes ?? {})) {
      fs.mkdirSync(dirname(resolve(project, path)), { recursive: true });
      fs.writeFileSync(resolve(project, path), text);
    }
    if (test.logs) log(test.logs);
    record({ ran: { assembly: test.assembly, name: test.name } });
    if (test.ends === "crash") crash();
    if (test.ends === "hang") await forever();
  }
  const resultsFile = flags.get("-testResults");
  const xml = script.replayResults
    ? fs.readFileSync(script.replayResults, "utf8")
    : resultsXml(tests, mode, script.failedTearDowns);
  if (script.results !== "none") {
    log(`Saving results to: ${resultsFile}`);
    fs.writeFileSync(resultsFile, script.results === "truncated" ? xml.slice(0, xml.length * 0.8) : xml);
  }
  await reach("quitting");
  const code = /<test-run [^>]*(failed|inconclusive)="[1-9]/.test(xml) ? 2 : 0;
  log(`Test run completed. Exiting with code ${script.exitCode ?? code}.`);
  exit(code);
};

/** Node cannot lock a file, so the stand-in's lock is the id of a live process. */
function isHeld(lock) {
  try {
    const pid = Number(fs.readFileSync(lock, "utf8"));
    if (!(pid > 0 && process.kill(pid, 0))) return false;
    return process.platform !== "linux" || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
