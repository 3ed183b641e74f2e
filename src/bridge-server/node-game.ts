import { type Runtime, Session } from "node:inspector";
import { isMainThread } from "node:worker_threads";
import { Bridge } from "../bridge/bridge.js";
import type { Answer } from "../protocol/game.js";
import { protocolVersion } from "../protocol/game-version.js";
import { isUnserved, publish, readLaunch } from "./folder.js";
import { LogBook } from "./log-book.js";
import { BridgeServer, type Handlers } from "./server.js";

/** Node has no frames, and predicates must be checked now and then. */
const FRAME_MS = 4;

/** Undefined, with nothing changed, unless Playproof started this process. */
export function startInNode(): Bridge | undefined {
  const folder = process.env.PLAYPROOF_BRIDGE;
  return folder && isMainThread && isUnserved(folder) ? new NodeGame(folder).bridge : undefined;
}

class NodeGame {
  readonly bridge: Bridge;
  private readonly book: LogBook;
  private server?: BridgeServer;
  private lastFrameAt = performance.now();
  private isQuitting = false;

  constructor(private readonly folder: string) {
    this.book = new LogBook(folder, () => this.bridge.clock.frame);
    const note = this.book.add.bind(this.book);
    this.bridge = new Bridge({
      sandbox: readLaunch(folder).sandbox,
      note,
      runInConsole,
      onExposed: () => this.listen(),
    });
    this.bridge.logs.listen(note);
    // It only listens, so the game goes on or ends as it would have.
    process.on("uncaughtExceptionMonitor", (error) => this.bridge.logs.tell("Exception", [error]));
  }

  private listen(): void {
    if (this.server) return;
    this.server = new BridgeServer(this.folder, protocolVersion, this.handlers(), () => this.quit());
    setInterval(() => {
      this.lastFrameAt = performance.now();
      this.bridge.onFrame();
    }, FRAME_MS);
  }

  private handlers(): Handlers {
    const { clock, handlers } = this.bridge;
    const { aim, settle, ...ofGame } = handlers;
    const noScreen = (): Answer => ({
      outcome: "needs-screen",
      reason: "A game in Node has no screen.",
      frame: clock.frame,
    });
    return {
      ...ofGame,
      click: noScreen,
      press: noScreen,
      screenshot: noScreen,
      status: () => ({ frame: clock.frame, sinceFrameMs: performance.now() - this.lastFrameAt }),
      logs: (params) => this.book.read(params),
      prefs({ entries }) {
        if (entries.length > 0) throw new Error("A game in Node has only files.");
        return { entries };
      },
      quit: () => {
        // After the answer has been sent.
        setImmediate(() => this.quit());
        return {};
      },
    };
  }

  private async quit(): Promise<void> {
    if (this.isQuitting) return;
    this.isQuitting = true;
    // The game's `quit` may exit by itself, and its own listeners may still save.
    process.on("exit", (code) => code === 0 && publish(this.folder, "prefs.json", { entries: [] }));
    try {
      await this.bridge.catalogue.quit?.();
    } catch (error) {
      this.bridge.logs.tell("Exception", [error]);
    }
    process.exit();
  }
}

function runInConsole(expression: string): Promise<void> {
  const session = new Session();
  session.connect();
  // Node's types lack `replMode`.
  const order = { expression, replMode: true };
  return new Promise<void>((resolve, reject) =>
    session.post("Runtime.evaluate", order, (error, result) => {
      const thrown = (result as Runtime.EvaluateReturnType | undefined)?.exceptionDetails;
      if (error || thrown) reject(error ?? new Error(thrown?.exception?.description));
      else resolve();
    }),
  ).finally(() => session.disconnect());
}
