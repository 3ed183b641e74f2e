// Most of a small compile is the start of the compiler's process. So Vitest's main process keeps one running for all
// test files, which reach it through compile-ahead.ts.
import { once } from "node:events";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { readCodebase } from "../../dist/node/audit/evidence.js";
import { compileProject } from "../../dist/node/headless/compile.js";
import { Compiler, CompilerProcess } from "../../dist/node/headless/compiler.js";
import { dotnetProgram } from "../../dist/node/headless/dotnet.js";
import { FileMemory } from "../../dist/node/headless/file-memory.js";
import { startService } from "../../dist/node/headless/service.js";
import { readProject } from "../../dist/node/project/read.js";
import { surveyProject } from "../../dist/node/project/survey.js";
import { PlayproofError } from "../../dist/node/shared/problem.js";
import { createChannel } from "../../dist/node/shared/process/channel.js";

const files = new FileMemory();
const placeholders = new Map();
let service;

/** A compiler for one compile. Opening a project drops all that the process knew, so only its loaded code is shared. */
class Reopened extends CompilerProcess {
  async start() {
    if (!service || service.hasEnded()) service = await startService("Compiler", {});
    await this.send(service, "open", { ...this.settings, engineFolder: dirname(dotnetProgram("Worker")) });
    return service;
  }

  async request(method, params) {
    if (method !== "unityPlaceholders") return super.request(method, params);
    const key = JSON.stringify(this.settings);
    if (!placeholders.has(key)) placeholders.set(key, await super.request(method, params));
    return placeholders.get(key);
  }
}

const jobs = {
  compile: async (root, options) => void (await compileProject(await readProject(root), options)),
  inspect: async (root, options) => void (await readCodebase(surveyProject(root), options)),
  libraries: async (model, options) => (await compileProject(model, options)).libraries,
};

async function answer({ job, project }) {
  let reopened;
  const lendTools = (settings, signal) => {
    reopened = new Reopened(settings);
    return { compiler: new Compiler(reopened, signal) };
  };
  files.age();
  try {
    return { value: await jobs[job](project, { signal: new AbortController().signal, standby: { files, lendTools } }) };
  } catch (error) {
    return { error: error.stack, isOfProject: error instanceof PlayproofError && error.kind !== "broken" };
  } finally {
    // A source generator has run in it.
    if (reopened?.isSpent) await reopened.stop();
  }
}

export default async function setup(vitest) {
  let queue = Promise.resolve();
  const server = createServer((socket) => {
    createInterface({ input: socket })
      .on("error", () => {})
      .once("line", (line) => {
        queue = queue.then(async () => void socket.end(JSON.stringify(await answer(JSON.parse(line)))));
      });
  });
  const channel = await createChannel(process.platform);
  await once(server.listen(channel.address), "listening");
  vitest.provide("compileServer", channel.address);
  return async () => {
    server.close();
    await Promise.all([service?.stop(), channel.remove()]);
  };
}
