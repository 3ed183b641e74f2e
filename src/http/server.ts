import { once } from "node:events";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { bodyOf, errorText } from "../operations/envelope.js";
import type { CallContext } from "../operations/operation.js";
import { serverStopped } from "../operations/runs/own-run.js";
import { ownRunsEnded } from "../operations/runs/runs.js";
import { callTool, listTools, toolNamed } from "../operations/tools.js";
import { errorCode, messageOf, toFailure } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";
import { checkCaller, Refusal, readArguments } from "./request.js";

export interface HttpOptions extends Pick<CallContext, "project" | "unity" | "editorTimeout" | "waitMs"> {
  port: number;
  token: string;
}

interface Answer {
  status: number;
  body: unknown;
  headers?: OutgoingHttpHeaders;
}

const host = "127.0.0.1";
/** For a request to arrive. Its answer may take as long as the run does. */
const requestTimeout = 10_000;
/** For the last answers to leave when the server stops. */
const farewellMs = 1000;
const statusOfCode: Record<string, number> = { usage: 400, "unknown-tool": 404 };

/** Resolves once it listens. `stop` ends its runs and answers whoever waits for them. */
export async function serveHttp({ port, token, ...context }: HttpOptions) {
  const stopping = new AbortController();
  const server = createServer({ requestTimeout, connectionsCheckingInterval: 1000 }, async (request, response) => {
    // A caller that leaves does not end its run, which tests-result or a retry can still collect.
    const departure = new AbortController();
    response.on("close", () => departure.abort());
    const signal = AbortSignal.any([stopping.signal]);
    const answer = await route(request, token, {
      ...context,
      ownsGames: true,
      signal,
      departed: departure.signal,
    }).catch(answerOf);
    if (signal.aborted) response.setHeader("Connection", "close");
    send(response, answer);
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    const cause = errorCode(error) === "EADDRINUSE" ? "the port is in use" : messageOf(error);
    throw new PlayproofError("usage", {
      code: "listen-failed",
      message: `Cannot listen on ${host}:${port}: ${cause}.`,
      hint: "Give another --port, or leave it out for any free one.",
    });
  });

  async function stop(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    stopping.abort(serverStopped());
    await ownRunsEnded();
    await Promise.race([closed, delay(farewellMs)]);
    server.closeAllConnections();
  }
  return { url: `http://${host}:${(server.address() as AddressInfo).port}`, stop };
}

async function route(request: IncomingMessage, token: string, context: CallContext): Promise<Answer> {
  checkCaller(request, token);
  const [target = "", query] = (request.url ?? "").split("?");
  // Ignoring ?testClass=… would run every test.
  if (query) throw new Refusal(400, "The URL has a query. Send the arguments as a JSON body.");
  const path = target.replace(/\/$/, "");
  if (path === "/api/tools") {
    expectMethod(request, "GET");
    return { status: 200, body: listTools().map(({ annotations: _, ...tool }) => ({ ...tool, enabled: true })) };
  }
  // Unity-MCP's CLI asks this in `wait-for-ready`.
  if (path === "/api/system-tools/ping") {
    expectMethod(request, "POST");
    return { status: 200, body: bodyOf({ result: "pong" }) };
  }
  const name = /^\/api\/tools\/([^/]+)$/.exec(path)?.[1];
  if (!name) throw new Refusal(404, "There is no such route. Use GET /api/tools or POST /api/tools/<name>.");
  toolNamed(name);
  expectMethod(request, "POST");
  const input = await readArguments(request);
  context.signal?.throwIfAborted();
  const body = bodyOf(await callTool(name, input, context));
  return { status: body.status === "processing" ? 202 : 200, body };
}

function expectMethod({ method }: IncomingMessage, allowed: string): void {
  if (method !== allowed)
    throw new Refusal(405, `This route does not take ${method}. Use ${allowed}.`, { Allow: allowed });
}

function answerOf(error: unknown): Answer {
  if (error instanceof Refusal) return { status: error.status, body: { error: error.message }, headers: error.headers };
  const failure = toFailure(error);
  return { status: statusOfCode[failure.problems[0]?.code ?? ""] ?? 500, body: { error: errorText(failure, "serve") } };
}

function send(response: ServerResponse, { status, body, headers }: Answer): void {
  response.writeHead(status, {
    "Content-Type": "application/json; charset=utf-8",
    "Cache-Control": "no-store",
    ...headers,
  });
  response.end(JSON.stringify(body));
}
