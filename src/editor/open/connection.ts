import { connect, type Socket } from "node:net";
import {
  createMessageConnection,
  type MessageConnection,
  SocketMessageReader,
  SocketMessageWriter,
} from "vscode-jsonrpc/node";
import { type Method, methods, type ParamsOf, type ResultOf } from "../../protocol/editor.js";
import { messageOf } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const ENVELOPE_BYTES = 256;
/** Those of the library's own error codes that mean a lost connection. */
const LOST = new Set([-32099, -32098, -32097, -32096]);

/** One socket to one script domain of an Editor. */
export class Connection {
  /** Whether the other end took the token. It stays pending while that process is suspended. */
  readonly accepted: Promise<boolean>;
  private readonly socket: Socket;
  private readonly rpc: MessageConnection;

  constructor(port: number, token: string) {
    this.socket = connect({ host: "127.0.0.1", port, noDelay: true });
    // A failed socket closes too, and that ends the open requests.
    this.socket.on("error", () => {});
    const reader = new SocketMessageReader(this.socket);
    reader.partialMessageTimeout = 0;
    const writer = new SocketMessageWriter(this.socket);
    const write = writer.write.bind(writer);
    // The library turns a failed write into an unhandled rejection.
    writer.write = (message) => write(message).catch(() => this.close());
    this.rpc = createMessageConnection(reader, writer);
    this.rpc.onError(() => this.close());
    this.socket.once("close", () => this.rpc.dispose());
    this.rpc.listen();
    this.accepted = this.request("hello", { token }).then(Boolean, () => false);
  }

  /** Undefined if the connection was lost, and then the request may or may not have been carried out. */
  async request<Name extends Method>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name> | undefined> {
    if (Buffer.byteLength(JSON.stringify(params)) > MAX_MESSAGE_BYTES - ENVELOPE_BYTES) {
      throw new PlayproofError("broken", {
        code: "editor-request-too-large",
        message: `The request "${method}" is larger than the Editor's limit of ${MAX_MESSAGE_BYTES / 1024 / 1024} MB.`,
        hint: "Select fewer tests, or close the Editor so that batch mode is used.",
      });
    }
    if (this.socket.destroyed) return undefined;
    try {
      return methods[method].result.parse(await this.rpc.sendRequest(method, params)) as ResultOf<Name>;
    } catch (error) {
      if (LOST.has((error as { code: number }).code) || this.socket.destroyed) return undefined;
      throw new PlayproofError("broken", {
        code: "editor-request-failed",
        message: `The Editor failed at the request "${method}": ${messageOf(error)}`,
        hint: "Look at the Editor's console, and run `playproof doctor --editor`.",
      });
    }
  }

  /** The Editor drops the requests that still wait, and cancels a job that this connection held. */
  close(): void {
    this.socket.destroy();
  }
}
