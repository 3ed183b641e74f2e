// Most of a small compile is the start of the compiler's process. So each of Vitest's processes keeps one running, and
// fills a project's cache with it before the CLI looks there. The CLI still compiles whatever it does not find.
import { dirname } from "node:path";
import { readCodebase } from "../../dist/node/audit/evidence.js";
import { compileProject } from "../../dist/node/headless/compile.js";
import { Compiler, CompilerProcess } from "../../dist/node/headless/compiler.js";
import { dotnetProgram } from "../../dist/node/headless/dotnet.js";
import { FileMemory } from "../../dist/node/headless/file-memory.js";
import { startService } from "../../dist/node/headless/service.js";
import { readProject } from "../../dist/node/project/read.js";
import { surveyProject } from "../../dist/node/project/survey.js";
import { PlayproofError } from "../../dist/node/shared/problem.js";

// These outlive this module, which each test file loads again. The compiler exits when this process does.
const key = Symbol.for("playproof.tests.compiler");
globalThis[key] ??= { service: undefined, files: new FileMemory(), queue: Promise.resolve() };
const kept = globalThis[key];

/** A compiler for one compile. Opening a project drops all that the process knew, so only its loaded code is shared. */
class Reopened extends CompilerProcess {
  async start() {
    // Optimising Roslyn again would cost more than these few compiles get back.
    const env = { DOTNET_TC_CallCounting: "0" };
    if (kept.service?.hasEnded() ?? true) kept.service = await startService("Compiler", { env });
    await this.send(kept.service, "open", { ...this.settings, engineFolder: dirname(dotnetProgram("Worker")) });
    return kept.service;
  }
}

/** Calls `work` with the options of a compile that uses the kept process. It serves one call at a time. */
export function withKeptCompiler(work) {
  const lendTools = (settings, signal) => ({ compiler: new Compiler(new Reopened(settings), signal) });
  const done = kept.queue.then(() => {
    kept.files.age();
    return work({ signal: new AbortController().signal, standby: { files: kept.files, lendTools } });
  });
  kept.queue = done.catch(() => {});
  return done;
}

/** The project's own faults are left for the CLI to report. */
function fillCache(work) {
  return withKeptCompiler(work).catch((error) => {
    if (!(error instanceof PlayproofError) || error.kind === "broken") throw error;
  });
}

/** Caches what the next run of a project's tests or game would compile, and gives the project. */
export async function compileAhead(project) {
  await fillCache(async (options) => compileProject(await readProject(project), options));
  return project;
}

/** The same for the next `audit --static`. */
export async function inspectAhead(project) {
  await fillCache((options) => readCodebase(surveyProject(project), options));
  return project;
}
