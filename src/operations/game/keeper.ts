// A program of its own. It starts one game, carries out the calls of `playproof game` and the game tools, and ends it.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Game } from "../../game/game.js";
import { removeSandbox, workFolder } from "../../game/sandbox.js";
import { errorCode, toFailure, usageError } from "../../shared/failure.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { isError } from "../../shared/report.js";
import { describeProblem } from "../../shared/wording.js";
import { newErrors, perform, type Reply } from "./actions.js";
import {
  type Address,
  addressFile,
  type KeeperAnswer,
  type KeeperOrder,
  type KeeperRequest,
} from "./keeper-address.js";

const IDLE_MS = 30 * 60_000;
const MAX_REQUEST_CHARACTERS = 8 * 1024 * 1024;
const POLL_MS = 20;
const REQUEST_MS = 10_000;

class Keeper {
  private readonly token = randomBytes(24).toString("hex");
  private readonly aborter = new AbortController();
  private readonly problems: Problem[] = [];
  private readonly idle = setTimeout(() => (this.callsUnderWay > 0 ? this.idle.refresh() : this.exit()), IDLE_MS);
  private game?: Game;
  private callsUnderWay = 0;
  private holdsAddress = false;
  /** Starts, restarts and stops take turns, and other calls wait for them. */
  private settled: Promise<unknown> = Promise.resolve();

  constructor(private readonly order: KeeperOrder) {}

  async start(): Promise<Reply> {
    const server = createServer({ allowHalfOpen: true }, (socket) => this.serve(socket));
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.announce({ version: 1, pid: process.pid, port: (server.address() as AddressInfo).port, token: this.token });
    return this.inTurn(() => this.open(this.order.deleteSaves));
  }

  /** A game that is still starting is cut off. One that runs is asked to quit, so that it may save. */
  async exit(): Promise<never> {
    if (!this.game) this.aborter.abort();
    await this.inTurn(() => this.close()).catch(() => {});
    this.withdraw();
    process.exit(0);
  }

  withdraw(): void {
    if (this.holdsAddress) rmSync(addressFile(this.order.root, this.order.name), { force: true });
    this.holdsAddress = false;
  }

  private announce(address: Address): void {
    const file = addressFile(this.order.root, this.order.name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(file, JSON.stringify(address), { flag: "wx", mode: 0o600 });
      this.holdsAddress = true;
    } catch (error) {
      throw errorCode(error) === "EEXIST"
        ? usageError("Another command is starting this game.", "Wait for it.")
        : error;
    }
  }

  private async open(deletesSaves: boolean): Promise<Reply> {
    const { root, name, ...options } = this.order;
    const sandbox = join(workFolder(root, "games"), name);
    if (deletesSaves) removeSandbox(sandbox);
    mkdirSync(sandbox, { recursive: true });
    const onProgress = (progress: string) => process.connected && process.send?.({ progress }, () => {});
    const onProblem = (problem: Problem) => this.problems.push(problem);
    const game = await Game.open({
      ...options,
      project: root,
      sandbox,
      signal: this.aborter.signal,
      onProgress,
      onProblem,
      onEnded: () => this.onEnded(),
    }).catch((error: unknown) => this.rethrow(error));
    await game.start().catch(async (error: unknown) => {
      const errors = (newErrors(game) ?? []).map((message) => ({ code: "error-logged", message }));
      await game.close().catch(() => {});
      this.problems.unshift(...errors);
      this.rethrow(error);
    });
    this.game = game;
    return { ...(await perform(game, "list", {})), Problems: this.takeProblems() };
  }

  /** Whoever closed the game may go on to play their own, which must not be undone when their saves come back. */
  private async onEnded(): Promise<void> {
    const { game } = this;
    if (game?.on !== "editor" && game?.on !== "player") return;
    while (this.callsUnderWay > 0) await delay(POLL_MS);
    if (this.game === game) await this.exit();
  }

  private async close(): Promise<Reply> {
    const { game } = this;
    this.game = undefined;
    await game
      ?.stop()
      .finally(() => game.close())
      .catch((error: unknown) => this.rethrow(error));
    const Status = this.problems.some(isError) ? "Failed" : "Ok";
    return { Status, Errors: game && newErrors(game), Problems: this.takeProblems() };
  }

  /** What became of the developer's saves must be told, whatever else failed. */
  private rethrow(error: unknown): never {
    const { kind, problems } = toFailure(error);
    throw new PlayproofError(kind, ...(problems as [Problem]), ...this.problems.splice(0));
  }

  private takeProblems(): string[] | undefined {
    return this.problems.length > 0 ? this.problems.splice(0).map(describeProblem) : undefined;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.settled.then(work);
    this.settled = result.catch(() => {});
    return result;
  }

  private serve(socket: Socket): void {
    let text = "";
    socket.setEncoding("utf8").setTimeout(REQUEST_MS, () => socket.destroy());
    socket.on("error", () => {});
    socket.on("data", (chunk: string) => {
      text += chunk;
      if (text.length > MAX_REQUEST_CHARACTERS) socket.destroy();
    });
    socket.on("end", async () => {
      const request = this.admit(text);
      if (!request) return socket.destroy();
      socket.setTimeout(0);
      this.callsUnderWay++;
      const answer = await answerOf(this.carryOut(request));
      this.callsUnderWay--;
      this.idle.refresh();
      // Its address goes first, so that a start which follows this answer finds none.
      const isOver = !this.game && (request.action === "stop" || request.action === "restart");
      if (isOver) this.withdraw();
      socket.end(JSON.stringify(answer), () => isOver && this.exit());
    });
  }

  private admit(text: string): KeeperRequest | undefined {
    try {
      const request: KeeperRequest = JSON.parse(text);
      return timingSafeEqual(Buffer.from(request.token), Buffer.from(this.token)) ? request : undefined;
    } catch {
      return undefined;
    }
  }

  private async carryOut({ action, input }: KeeperRequest): Promise<Reply> {
    if (action === "stop") return this.inTurn(() => this.close());
    // Anew, so that it has the scripts and the settings as they are now.
    if (action === "restart") {
      return this.inTurn(async () => {
        const { Errors = [], Problems = [] } = (await this.close()) as Record<string, string[] | undefined>;
        const started = await this.open(false);
        return { ...started, ...(Errors.length + Problems.length > 0 && { BeforeRestart: [...Errors, ...Problems] }) };
      });
    }
    await this.settled;
    if (!this.game) throw usageError("The game has stopped.", "Start it again.");
    return perform(this.game, action, input);
  }
}

function answerOf(work: Promise<Reply>): Promise<KeeperAnswer> {
  return work.then(
    (reply) => ({ reply }),
    (error: unknown) => {
      const { kind, problems } = toFailure(error);
      return { kind, problems: problems as [Problem] };
    },
  );
}

process.once("message", async (order: KeeperOrder) => {
  const keeper = new Keeper(order);
  let isStarted = false;
  process.on("disconnect", () => (order.isOwned || !isStarted) && keeper.exit());
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => keeper.exit());
  const answer = await answerOf(keeper.start());
  isStarted = "reply" in answer;
  if (!isStarted) keeper.withdraw();
  process.send?.(answer, () => isStarted || keeper.exit());
});
