import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { usageError } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import { type CliCommand, toNumber } from "./command.js";
import { print, printError } from "./console.js";
import { checkMilliseconds, editorTimeoutOption, servedProject, unityOption } from "./options.js";

interface Flags {
  port?: number;
  token?: string;
  wait?: number;
  unity?: string;
  editorTimeout?: number;
}

const epilogue = `
It listens on 127.0.0.1 only, and prints {"url","token"} as one line when it is ready.
A token that you gave is not printed.

Example:
  playproof serve path/to/project --port 8090
  curl -H "Authorization: Bearer <token>" -d '{"testClass":"LoanTests"}' http://127.0.0.1:8090/api/tools/tests-run`;

export const serveCommand: CliCommand = {
  define: (program) =>
    program
      .command("serve")
      .description("Serve the tools over HTTP, to this machine only")
      .argument(...servedProject)
      .option("--port <port>", "(default: any free port)", toNumber)
      .option("--token <token>", "what callers must send (default: PLAYPROOF_TOKEN, or a new random one)")
      .option("--wait <ms>", "answer Processing after this long (default: a call blocks until its run ends)", toNumber)
      .addOption(unityOption())
      .addOption(editorTimeoutOption())
      .addHelpText("after", epilogue),

  async run(command, signal) {
    const { port = 0, wait, unity, ...flags } = command.opts<Flags>();
    if (!(port <= 65_535)) throw usageError("--port: expected a whole number up to 65535.", "0 takes any free port.");
    const waitMs = await checkMilliseconds("--wait", wait);
    const editorTimeout = await checkMilliseconds("--editor-timeout", flags.editorTimeout);
    const given = givenToken(flags.token);
    const token = given ?? randomBytes(24).toString("hex");
    const { serveHttp } = await import("../http/server.js");
    const { url, stop } = await serveHttp({ project: command.args[0], unity, editorTimeout, waitMs, port, token });
    try {
      const unprinted = await print(`${JSON.stringify({ url, token: given ? undefined : token })}\n`);
      if (unprinted) throw new PlayproofError("broken", unprinted);
      await printError(`Serving ${url}/api/tools. Ctrl-C stops.\n`);
      if (!signal.aborted) await once(signal, "abort");
    } finally {
      await stop();
    }
    if (signal.reason instanceof PlayproofError) throw signal.reason;
    return 0;
  },
};

function givenToken(flag: string | undefined): string | undefined {
  const token = (flag ?? (process.env.PLAYPROOF_TOKEN || undefined))?.trim();
  // The project's tests inherit the environment, and may print it.
  delete process.env.PLAYPROOF_TOKEN;
  if (token === undefined || /^[!-~]{1,1024}$/.test(token)) return token;
  throw usageError(
    "The token must be 1 to 1024 ASCII letters, digits or punctuation marks, with no spaces.",
    "Give another, or give none to have one made.",
  );
}
