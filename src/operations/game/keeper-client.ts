import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { locateRoot } from "../../project/locate.js";
import { withCutoff } from "../../run/cutoff.js";
import { usageError } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { builtScript } from "../../shared/process/guarded-process.js";
import type { OperationContext } from "../operation.js";
import type { Reply } from "./actions.js";
import { addressFile, type KeeperAnswer, type KeeperOrder, type KeeperRequest, readAddress } from "./keeper-address.js";

export type StartOptions = Partial<Omit<KeeperOrder, "root" | "name">>;

/** A project's game of that name, whichever process started it. */
export class KeptGame {
  private readonly root: string;
  private readonly name: string;

  constructor(
    private readonly context: OperationContext,
    name = "default",
  ) {
    if (!/^[\w-]{1,40}$/.test(name))
      throw usageError(`"${name}" cannot name a game.`, "Use up to 40 letters, digits, _ and -.");
    this.root = locateRoot(context.project ?? ".");
    // Many file systems ignore case.
    this.name = name.toLowerCase();
  }

  async start({ deleteSaves = false, isOwned = false, ...options }: StartOptions): Promise<Reply> {
    if (await this.isRunning())
      throw usageError("The game is already running.", "Use it, restart it or stop it. A second game needs a name.");
    rmSync(addressFile(this.root, this.name), { force: true });
    const order: KeeperOrder = { ...options, deleteSaves, isOwned, root: this.root, name: this.name };
    const keeper = spawn(process.execPath, [builtScript("operations/game/keeper.js")], {
      cwd: this.root,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      detached: true,
      env: { ...process.env, NODE_OPTIONS: "" },
      windowsHide: true,
    });
    keeper.send(order);
    const exited = once(keeper, "exit");
    const answer = await withCutoff(this.context, async (signal) => {
      // With its caller gone, it ends what it has started.
      signal.addEventListener("abort", () => keeper.connected && keeper.disconnect());
      const answered = new Promise<KeeperAnswer>((resolve) =>
        keeper.on("message", (message: KeeperAnswer | { progress: string }) =>
          "progress" in message
            ? this.context.onEvent?.({ type: "progress", text: message.progress })
            : resolve(message),
        ),
      );
      return Promise.race([answered, exited.then(() => Promise.reject(keeperLost()))]);
    });
    if (!isOwned && keeper.connected) keeper.disconnect();
    keeper.channel?.unref();
    keeper.unref();
    return replyOf(answer);
  }

  /** Stopping a game that does not run is no error. */
  async stop(): Promise<Reply> {
    return (await this.send("stop", {})) ?? { Status: "Ok", Notes: ["No game was running."] };
  }

  async ask(action: KeeperRequest["action"], input: unknown = {}): Promise<Reply> {
    const reply = await this.send(action, input);
    if (reply) return reply;
    throw new PlayproofError("usage", {
      code: "game-not-running",
      message: `No game${this.name === "default" ? "" : ` named "${this.name}"`} is running in ${this.root}.`,
      hint: "Start one with `playproof game start`, or with the tool game-session. A game also stops when its window or Play Mode is closed, and after 30 idle minutes.",
    });
  }

  private async isRunning(): Promise<boolean> {
    // Any answer will do, also that the game has crashed.
    return this.send("logs", { limit: 1, after: Number.MAX_SAFE_INTEGER }).then(Boolean, () => true);
  }

  /** Undefined if no keeper is there. */
  private async send(action: KeeperRequest["action"], input: unknown): Promise<Reply | undefined> {
    const address = readAddress(this.root, this.name);
    if (!address) return undefined;
    const answer = await withCutoff(this.context, async (signal) => {
      const socket = connect({ host: "127.0.0.1", port: address.port, signal });
      // A killed keeper's process id may be in use again.
      if (!(await once(socket, "connect").catch(() => signal.throwIfAborted()))) return undefined;
      socket.end(JSON.stringify({ token: address.token, action, input } satisfies KeeperRequest));
      return text(socket)
        .then((json): KeeperAnswer => JSON.parse(json))
        .catch(() => Promise.reject(keeperLost()));
    });
    return answer && replyOf(answer);
  }
}

function replyOf(answer: KeeperAnswer): Reply {
  if ("reply" in answer) return answer.reply;
  throw new PlayproofError(answer.kind, ...answer.problems);
}

function keeperLost(): PlayproofError {
  const message = "The process that held the game has ended, and the game with it.";
  return new PlayproofError("broken", { code: "game-lost", message, hint: "Start it again." });
}
