import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { npmRunPathEnv } from "npm-run-path";
import { PlayproofError } from "../../../shared/problem.js";
import { GuardedProcess } from "../../../shared/process/guarded-process.js";
import { within } from "../../../shared/within.js";
import { type BrowserConfig, PORT } from "../../config.js";
import type { HostOptions } from "../host.js";
import { describeExit, LAST_WORDS_MS, LINES_SHOWN, quoteLines } from "../last-words.js";
import { Leases } from "../leases.js";

const POLL_MS = 25;
const CONNECT_MS = 1000;
/** For it to remove its lock files. */
const GRACE_MS = 2000;
const KEPT_CHARACTERS = 16 * 1024;

/** Where a page comes from. */
export interface Site {
  url: string;
  /** For the browser's resolver. Saves belong to an origin, so the page must not see a port that changes. */
  hostRule?: string;
  /** Why it no longer serves, if that is known. */
  ending(): string | undefined;
  /** Its last lines, each after a line break. */
  output(): string;
  close(): Promise<void>;
}

const servers = new Leases<Site>((site) => site.close());

export async function openSite({ server, url }: BrowserConfig, options: HostOptions): Promise<Site> {
  if (!server) return { url, ending: () => undefined, output: () => "", async close() {} };
  const { shared, leave } = await servers.take(JSON.stringify([options.root, server, url]), () =>
    startServer(server, url, options),
  );
  return { ...shared, close: leave };
}

async function startServer(command: string[], pattern: string, options: HostOptions): Promise<Site> {
  const { root, config, signal, onProgress } = options;
  const isOurPort = pattern.includes(PORT);
  const url = new URL(pattern.replaceAll(PORT, String(await freePort())));
  const usualPort = url.protocol === "https:" ? 443 : 80;
  const port = Number(url.port || usualPort);
  const [executable = "", ...args] = command.map((word) => word.replaceAll(PORT, String(port)));
  // It may be the server of another checkout, whose game would pass in the place of this one.
  if (await addressAt(url.hostname, port)) {
    throw new PlayproofError("usage", {
      code: "dev-server-port",
      message: `Something already listens at ${url.origin}, where the dev server should start.`,
      hint: `Stop it, or write ${PORT} for the port in game.browser. To use a server that you run yourself, leave game.browser.server out.`,
    });
  }

  onProgress("Starting the dev server");
  let printed = "";
  const id = randomUUID();
  // Bundlers leave the bridge out of any other mode. Some servers open the user's own browser unless told not to.
  const own = { NODE_ENV: "development", PORT: String(port), BROWSER: "none", PLAYPROOF_DEV_SERVER: id };
  const env = { ...npmRunPathEnv({ cwd: root }), ...own };
  const server = new GuardedProcess(
    { executable, args, cwd: root, env, marker: `PLAYPROOF_DEV_SERVER=${id}` },
    (text) => {
      printed = (printed + text).slice(-KEPT_CHARACTERS);
    },
  );
  const output = () => {
    const lines = stripVTControlCharacters(printed)
      .split(/\r?\n/)
      .filter((line) => line.trim() && !/^\s+at /.test(line));
    return quoteLines(lines.slice(-LINES_SHOWN));
  };
  const ending = () => {
    if (server.startFault) return `The dev server cannot be started: ${server.startFault}.`;
    return server.hasExited ? `The dev server ended with ${describeExit(server)}.${output()}` : undefined;
  };
  const close = async () => void (await server.stop(GRACE_MS));

  try {
    for (
      const deadline = performance.now() + config.startTimeoutMs;
      !server.hasExited && performance.now() < deadline;
    ) {
      signal.throwIfAborted();
      const address = await addressAt(url.hostname, port);
      if (address) {
        if (isOurPort) url.port = "";
        const hostRule = isOurPort ? `MAP ${url.hostname}:${usualPort} ${address}:${port}` : undefined;
        return { url: url.href, hostRule, ending, output, close };
      }
      await within(server.ended, POLL_MS);
    }
    await delay(LAST_WORDS_MS);
    throw new PlayproofError(server.startFault ? "usage" : "broken", {
      code: "dev-server-start",
      message:
        ending() ?? `The dev server did not listen at ${url.origin} within ${config.startTimeoutMs} ms.${output()}`,
      hint: `It is ${JSON.stringify(command)}, from game.browser.server. It must keep running, on the port that it gets as ${PORT} and in PORT.`,
    });
  } catch (error) {
    await close();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** The address at which something listens. A server for `localhost` may have taken either family. */
async function addressAt(hostname: string, port: number): Promise<string | undefined> {
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ""), port, autoSelectFamily: true });
  await within(once(socket, "connect"), CONNECT_MS).catch(() => {});
  const { remoteAddress, remoteFamily } = socket;
  socket.destroy();
  return remoteFamily === "IPv6" ? `[${remoteAddress}]` : remoteAddress;
}
