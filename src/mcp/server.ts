import {
  type CallToolResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { errorText } from "../operations/envelope.js";
import { type CallContext, usualWaitMs } from "../operations/operation.js";
import { cancellation, serverStopped } from "../operations/runs/own-run.js";
import { ownRunsEnded } from "../operations/runs/runs.js";
import { callTool, listTools, toolNamed } from "../operations/tools.js";
import { toFailure } from "../shared/failure.js";
import { playproofVersion } from "../shared/version.js";
import { progressNotifier } from "./progress.js";

export interface McpOptions extends Pick<CallContext, "project" | "unity" | "editorTimeout" | "waitMs"> {
  signal: AbortSignal;
  log(text: string): void;
}

/** A cancellation's reason is all that tells a client that gave up waiting from a user who said stop. */
const timedOut = /tim(e|ed)[ _-]?out|deadline/i;

/** Serves on standard input and output until the client leaves or `signal` aborts, and then ends its runs. */
export async function serveMcp({ signal, log, waitMs = usualWaitMs, ...options }: McpOptions): Promise<void> {
  const transport = new StdioServerTransport();
  const context = { ...options, waitMs, startsEditor: false, ownsGames: true, sizeOf };
  const calls = new Set<Promise<unknown>>();
  const stop = new AbortController();
  const connection = serveStdio(() => createServer(context, stop.signal, calls), {
    transport,
    onerror: (error) => log(error.message),
  });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      stop.abort(serverStopped());
      onclose?.();
      resolve();
    };
    signal.addEventListener("abort", () => resolve());
    if (signal.aborted) resolve();
  });
  stop.abort(serverStopped());
  await ownRunsEnded();
  await Promise.allSettled(calls);
  // The SDK sends a handler's answer a few promises later.
  await new Promise(setImmediate);
  await connection.close();
}

function createServer(context: CallContext, stopping: AbortSignal, calls: Set<Promise<unknown>>): McpServer {
  const mcp = new McpServer({ name: "playproof", version: playproofVersion });
  // Not registerTool, whose validation would drop a mistyped argument and refuse one in another case.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({ tools: listTools() }));
  mcp.server.setRequestHandler("tools/call", ({ params }, request) => {
    const call = answer(params.name, params.arguments ?? {}, { ...context, ...perCall(request, stopping) });
    calls.add(call);
    return call.finally(() => calls.delete(call));
  });
  return mcp;
}

function perCall({ mcpReq }: ServerContext, stopping: AbortSignal): CallContext {
  const { signal: departed } = mcpReq;
  const cancel = new AbortController();
  const cancelled = () => {
    // After a time-out the run goes on, for tests-result or a retry to collect.
    if (!timedOut.test(String(departed.reason))) cancel.abort(cancellation());
  };
  departed.addEventListener("abort", cancelled);
  if (departed.aborted) cancelled();
  return { signal: AbortSignal.any([cancel.signal, stopping]), departed, onProgress: progressNotifier(mcpReq) };
}

async function answer(name: string, input: unknown, context: CallContext): Promise<CallToolResult> {
  try {
    const structured = await callTool(name, input, context);
    const image = toolNamed(name).imageOf?.(structured)?.toString("base64");
    if (!image) return resultOf(structured);
    // Beside structuredContent, some clients drop an image.
    return {
      content: [
        { type: "image", mimeType: "image/png", data: image },
        { type: "text", text: JSON.stringify(structured) },
      ],
    };
  } catch (error) {
    const failure = toFailure(error);
    const text = errorText(failure, "mcp");
    if (failure.problems[0]?.code === "unknown-tool") throw new ProtocolError(ProtocolErrorCode.InvalidParams, text);
    return { isError: true, content: [{ type: "text", text }] };
  }
}

/** Clients differ in which of the two copies they show the model. */
function resultOf(structured: unknown): CallToolResult {
  const text = JSON.stringify(structured);
  return { structuredContent: JSON.parse(text), content: [{ type: "text", text }] };
}

function sizeOf(structured: unknown): number {
  return Buffer.byteLength(JSON.stringify(resultOf(structured)));
}
