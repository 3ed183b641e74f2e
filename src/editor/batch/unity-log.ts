/** Before Unity has the project, while it imports and compiles, and from the start of the tests. */
export type LogPhase = "starting" | "loading" | "testing";

const TAIL_LINES = 12;
const EVIDENCE_LINES = 12;
const MAX_COMPILE_ERRORS = 200;

const VERSION = /^(?:Unity Editor version:\s+|Initialize engine version: |Built from .*; Version is ')(\d+\.\d+\.\w+)/;
const ALREADY_OPEN = /another Unity instance is running with this project open|^Multiple Unity instances cannot/;
/** Healthy runs log other errors of the licensing module. */
const NO_LICENCE =
  /No valid Unity Editor license found|'com\.unity\.editor\.headless' was not found|Unity has not been activated with a valid License|Failed to activate\/update license/i;
const CRASH =
  /^(?:Fatal Error!|Crash!!!|Caught fatal signal|Obtained \d+ stack frames|A crash has been intercepted|Receiving unhandled \w+ exception|\s*Native Crash Reporting)/;
const NATIVE_FRAME = /^(?:0x[\dA-F]{8,} \(|\s*#\d+ +0x)/i;
const COMPILE_FAILED = /^Scripts (?:have compiler|had compilation) errors\./;
const COMPILER_ERROR = /^(?:\S.*\(\d+,\d+\): )?error [A-Z]+\d+: /;
/** Unity ends a complaint about an assembly definition with the file's path. */
const DEFINITION_ERROR = /\((?:Assets|Packages)\/.*\.asm(?:def|ref)\)$|cyclic (?:dependenc|references)/;
/** Stack frames and tables, which would push the cause out of the tail. */
const NOISE = /^(?:$|Unity(?:Engine|Editor)\.\S+:|\(Filename: |\[Performance\]|##utp:|\S.*SymType: )/;

const ACTIVITIES: [RegExp, string][] = [
  [/^\[Package Manager\] (?:Restoring|Done resolving|Registered)/, "Unity is resolving packages"],
  [/^DisplayProgressbar: Compiling Scripts|^\[ScriptCompilation\] Requested/, "Unity is compiling scripts"],
  [/^Start importing /, "Unity is importing assets"],
];

/**
 * What a log has shown so far, in bounded memory. A test can log any text, so the signs of a failure only ever
 * explain a run that went wrong, and never decide that one did.
 */
export class UnityLog {
  phase: LogPhase = "starting";
  unityVersion?: string;
  /** The latest thing that is worth showing as progress. */
  activity = "Starting Unity";
  /** The exit code that the test framework meant to give. Versions 1.1.x do not say. */
  announcedExitCode?: number;
  compileFailed = false;
  readonly compileErrors = new Set<string>();
  readonly alreadyOpen: string[] = [];
  readonly licence: string[] = [];
  /** Since the results were saved, if they were. */
  crash: string[] = [];
  readonly tail: string[] = [];

  add(line: string): void {
    if (NOISE.test(line)) return;
    if (this.tail.push(line) > TAIL_LINES) this.tail.shift();
    if (CRASH.test(line) || (this.crash.length > 0 && NATIVE_FRAME.test(line))) keep(this.crash, line);
    if (COMPILE_FAILED.test(line)) this.compileFailed = true;
    const isCompileError = COMPILER_ERROR.test(line) || DEFINITION_ERROR.test(line);
    if (isCompileError && this.compileErrors.size < MAX_COMPILE_ERRORS) {
      // A copy, since a slice keeps the whole chunk that it was cut from.
      this.compileErrors.add(Buffer.from(line).toString());
    }
    if (line.startsWith("Saving results to: ")) this.crash = [];
    const announced = /^Test run completed\. Exiting with code (\d+)/.exec(line);
    if (announced) this.announcedExitCode = Number(announced[1]);
    if (this.phase !== "testing") this.addBeforeTests(line);
  }

  private addBeforeTests(line: string): void {
    this.unityVersion ??= VERSION.exec(line)?.[1];
    if (ALREADY_OPEN.test(line)) keep(this.alreadyOpen, line);
    if (NO_LICENCE.test(line)) keep(this.licence, line);
    const activity = ACTIVITIES.find(([sign]) => sign.test(line))?.[1];
    if (line.startsWith("Running tests for ")) {
      this.phase = "testing";
      this.activity = "Unity is running the tests";
      // Errors that Unity got past, as after its API updater has run, explain nothing that comes later.
      this.compileErrors.clear();
      this.compileFailed = false;
    } else if (activity || (this.phase === "starting" && line.startsWith("Initialize engine version"))) {
      this.phase = "loading";
      this.activity = activity ?? "Unity is opening the project";
    }
  }
}

function keep(lines: string[], line: string): void {
  if (lines.length < EVIDENCE_LINES && !lines.includes(line)) lines.push(line);
}
