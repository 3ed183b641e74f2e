import { connect, type Socket } from "node:net";
import type { Method, ParamsOf, ResultOf } from "../protocol/game.js";
import { FrameReader, frame } from "../shared/framing.js";

const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;
const SWEEP_MS = 100;

/** Why a request has no answer. */
export class NoAnswer extends Error {
  constructor(
    readonly why: "lost" | "late" | "refused",
    message: string = why,
  ) {
    super(message);
  }
}

interface Pending {
  resolve(result: never): void;
  reject(error: NoAnswer): void;
  deadline: number;
}

/**
 * JSON-RPC to a game's bridge. Bots make tens of thousands of calls, and vscode-jsonrpc, which defers each message by
 * turns of the event loop, would take longer than the game does.
 */
export class BridgeClient {
  private readonly socket: Socket;
  private readonly pending = new Map<number, Pending>();
  private readonly reader = new FrameReader(MAX_MESSAGE_BYTES);
  private lastId = 0;

  constructor(port: number, onClosed: () => void) {
    this.socket = connect({ host: "127.0.0.1", port, noDelay: true });
    const sweeper = setInterval(() => this.reject("late", ({ deadline }) => performance.now() > deadline), SWEEP_MS);
    this.socket.on("data", (chunk) => this.receive(chunk));
    // A failed socket closes too.
    this.socket.on("error", () => {});
    this.socket.on("close", () => {
      clearInterval(sweeper);
      this.reject("lost", () => true);
      onClosed();
    });
  }

  request<Name extends Method>(method: Name, params: ParamsOf<Name>, limitMs: number): Promise<ResultOf<Name>> {
    if (this.socket.destroyed) return Promise.reject(new NoAnswer("lost"));
    const id = ++this.lastId;
    this.socket.write(frame(JSON.stringify({ jsonrpc: "2.0", id, method, params })));
    return new Promise((resolve, reject) =>
      this.pending.set(id, { resolve, reject, deadline: performance.now() + limitMs }),
    );
  }

  close(): void {
    this.socket.destroy();
  }

  private reject(why: NoAnswer["why"], applies: (pending: Pending) => boolean): void {
    for (const [id, pending] of this.pending) {
      if (applies(pending) && this.pending.delete(id)) pending.reject(new NoAnswer(why));
    }
  }

  private receive(chunk: Buffer): void {
    try {
      for (const json of this.reader.read(chunk)) {
        const { id, result, error } = JSON.parse(json);
        const pending = this.pending.get(id);
        this.pending.delete(id);
        if (error) pending?.reject(new NoAnswer("refused", error.message));
        else pending?.resolve(result as never);
      }
    } catch {
      this.close();
    }
  }
}
