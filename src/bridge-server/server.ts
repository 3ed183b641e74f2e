import { randomBytes, timingSafeEqual } from "node:crypto";
import { type AddressInfo, createServer, type Socket } from "node:net";
import type { Method, ParamsOf, ResultOf } from "../protocol/game.js";
import { FrameReader, frame } from "../shared/framing.js";
import { orUndefined } from "../shared/or-undefined.js";
import { publish } from "./folder.js";

const UNOWNED_MS = 30_000;
const MAX_STRANGER_BYTES = 4096;
const MAX_REQUEST_BYTES = 64 * 1024 * 1024;
const errorCodes = { notAdmitted: -32001, noSuchMethod: -32601, internal: -32603 };

/** A result that is a text is JSON already. */
export type Handlers = {
  [Name in Exclude<Method, "hello" | "own">]: (
    params: ParamsOf<Name>,
  ) => ResultOf<Name> | string | Promise<ResultOf<Name> | string>;
};

interface Request {
  id?: unknown;
  method: string;
  params?: { token?: unknown };
}

/** The listening side of the protocol, for a game in Node and for the relay to a page. */
export class BridgeServer {
  private readonly token = randomBytes(32).toString("hex");
  private readonly server = createServer({ noDelay: true }, (socket) => this.serve(socket));
  private readonly sockets = new Set<Socket>();
  private readonly unowned: NodeJS.Timeout;
  private owner?: Socket;

  /** @param onAbandoned Its owner has gone, or none has come. */
  constructor(
    folder: string,
    version: number,
    private readonly handlers: Handlers,
    private onAbandoned?: () => void,
  ) {
    this.unowned = setTimeout(() => this.onAbandoned?.(), UNOWNED_MS);
    this.server.listen(0, "127.0.0.1", () => {
      const { port } = this.server.address() as AddressInfo;
      publish(folder, "bridge.json", { version, port, token: this.token });
    });
  }

  close(): void {
    this.onAbandoned = undefined;
    clearTimeout(this.unowned);
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private serve(socket: Socket): void {
    const reader = new FrameReader(MAX_STRANGER_BYTES);
    const send = (id: unknown, member: string) =>
      socket.write(frame(`{"jsonrpc":"2.0","id":${JSON.stringify(id ?? null)},${member}}`));
    let isAdmitted = false;
    this.sockets.add(socket);
    // A failed socket closes too.
    socket.on("error", () => {});
    socket.on("close", () => {
      this.sockets.delete(socket);
      if (socket === this.owner) this.onAbandoned?.();
    });
    socket.on("data", (chunk) => {
      try {
        for (const json of reader.read(chunk)) {
          const request: Request = JSON.parse(json);
          isAdmitted ||= this.admits(request);
          if (!isAdmitted) {
            send(request.id, errorOf(errorCodes.notAdmitted, "Say hello with the token first."));
            return void socket.removeAllListeners("data").end();
          }
          reader.maxBytes = MAX_REQUEST_BYTES;
          void this.answer(request, socket).then((member) => send(request.id, member));
        }
      } catch {
        socket.destroy();
      }
    });
  }

  private admits({ method, params }: Request): boolean {
    const given = Buffer.from(String(params?.token));
    return method === "hello" && orUndefined(() => timingSafeEqual(given, Buffer.from(this.token))) === true;
  }

  private async answer({ method, params = {} }: Request, socket: Socket): Promise<string> {
    if (method === "own") {
      this.owner ??= socket;
      clearTimeout(this.unowned);
    }
    if (method === "own" || method === "hello") return '"result":{}';
    if (!Object.hasOwn(this.handlers, method))
      return errorOf(errorCodes.noSuchMethod, `There is no method "${method}".`);
    try {
      const result = await this.handlers[method as keyof Handlers](params as never);
      return `"result":${typeof result === "string" ? result : JSON.stringify(result)}`;
    } catch (error) {
      return errorOf(errorCodes.internal, String(error));
    }
  }
}

function errorOf(code: number, message: string): string {
  return `"error":${JSON.stringify({ code, message })}`;
}
