import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { messageOf } from "../shared/failure.js";

const largestBody = 1024 * 1024;

/** A request that is answered without calling a tool. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(message);
  }
}

/** A call runs the project's code, so it must come from a program on this machine that was given the token. */
export function checkCaller({ headers }: IncomingMessage, token: string): void {
  const { host = "", origin, authorization = "" } = headers;
  // A web page can reach loopback under a name of its own. Any port will do, since it may have been forwarded.
  if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host)) {
    throw new Refusal(403, "The Host header does not name this machine. Call 127.0.0.1 or localhost.");
  }
  if (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`) {
    throw new Refusal(403, "Web pages may not call this server. Call it from a program, with no Origin header.");
  }
  const sent = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? "";
  if (!timingSafeEqual(digest(sent), digest(token))) {
    const message =
      'The token is missing or wrong. Send "Authorization: Bearer <token>" with the token of playproof serve.';
    throw new Refusal(401, message, { "WWW-Authenticate": "Bearer" });
  }
}

/** The body as JSON, whatever its Content-Type. An empty one means no arguments. */
export async function readArguments(request: IncomingMessage): Promise<unknown> {
  const bytes = await readBody(request);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch (error) {
    throw new Refusal(400, `The body is not valid JSON: ${messageOf(error)}. Send one JSON object, in UTF-8.`);
  }
}

function readBody(request: IncomingMessage): Promise<Buffer> {
  // Not `for await`: leaving that loop destroys the socket, and the client would never read the refusal.
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Refusal(413, "The body is larger than 1 MB. Send only the tool's arguments."));
    if (Number(request.headers["content-length"]) > largestBody) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > largestBody) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", reject);
  });
}

/** Digests have one length, which `timingSafeEqual` needs. */
function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
