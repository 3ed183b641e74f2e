import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  Announcement,
  type Launch,
  Log,
  type Method,
  type ParamsOf,
  type Pref,
  Prefs,
  protocolVersion,
  type ResultOf,
} from "../protocol/game.js";
import { orUndefined } from "../shared/or-undefined.js";
import { PlayproofError } from "../shared/problem.js";
import { BridgeClient, NoAnswer } from "./bridge-client.js";
import { GameFailure } from "./failure.js";
import type { Host, Launched } from "./hosts/host.js";

const POLL_MS = 5;
/** For an answer that needs no main thread, and for a dying process to say why. */
const PROBE_MS = 2000;
const START_HINT =
  "A player must be a development build, a .NET game must call GameBridge.StartIfAsked, and one in Node must call expose.";

/** A game from one start to its end, and the connection to its bridge. */
export class Life {
  /** It has failed a call by ending or hanging, so it cannot be asked to quit. */
  fault?: GameFailure;
  private client?: BridgeClient;
  private launched?: Launched;
  private readonly folder = mkdtempSync(join(tmpdir(), "playproof-game-"));
  private readonly onAbort = () => this.client?.close();

  constructor(
    private readonly signal: AbortSignal,
    private onEnded?: () => void,
  ) {
    signal.addEventListener("abort", this.onAbort);
  }

  async begin(host: Host, launch: Launch, limitMs: number): Promise<void> {
    writeFileSync(join(this.folder, "launch.json"), JSON.stringify(launch));
    this.launched = await host.launch(this.folder);
    const deadline = performance.now() + limitMs;
    while (!existsSync(join(this.folder, "bridge.json"))) {
      const ending = await this.launched.ending(POLL_MS);
      this.signal.throwIfAborted();
      if (ending === undefined && performance.now() < deadline) continue;
      throw new PlayproofError("broken", {
        code: "game-start",
        message: ending
          ? `The game ended before its bridge had started. ${ending}`
          : `The game's bridge did not start within ${limitMs} ms.`,
        hint: `${this.launched.startHint ?? START_HINT} If it only needs longer, raise game.startTimeoutMs.`,
      });
    }
    const announced = this.read("bridge.json");
    if (announced?.version !== protocolVersion) {
      const message = `The game's bridge speaks protocol ${announced?.version}, and this Playproof ${protocolVersion}.`;
      throw new PlayproofError("usage", {
        code: "bridge-mismatch",
        message,
        hint: "Build the game with this Playproof's package.",
      });
    }
    const { port, token } = Announcement.parse(announced);
    this.client = new BridgeClient(port, () => this.onEnded?.());
    await Promise.all([
      this.request("hello", { token }, limitMs, "connect"),
      this.request("own", {}, limitMs, "connect"),
    ]);
  }

  /** @param goal Completes "waiting for it to". */
  request<Name extends Method>(
    method: Name,
    params: ParamsOf<Name>,
    limitMs: number,
    goal: string,
  ): Promise<ResultOf<Name>> {
    return (this.client as BridgeClient).request(method, params, limitMs).catch(async (error: NoAnswer) => {
      throw await this.explain(error, goal, limitMs);
    });
  }

  /** Asks the game to quit as a player would, so that it may save, and waits until it has. */
  async quit(limitMs: number): Promise<void> {
    this.onEnded = undefined;
    if (this.fault || !this.client || this.signal.aborted) return;
    // It may be gone before its answer is read.
    await this.client.request("quit", {}, limitMs).catch(() => {});
    const ending = await this.launched?.ending(limitMs);
    if (ending === undefined) throw await this.explain(new NoAnswer("late"), "quit", limitMs);
    if (!this.lastPrefs()) throw crash("quit", ending);
  }

  hasSurvivors(): Promise<boolean> {
    return this.launched?.hasSurvivors() ?? Promise.resolve(false);
  }

  /** Ends all that is left of it. */
  async kill(): Promise<void> {
    this.onEnded = undefined;
    this.signal.removeEventListener("abort", this.onAbort);
    try {
      await this.launched?.kill();
    } finally {
      // Not sooner: a game that loses its owner quits, and would save.
      this.client?.close();
    }
  }

  /** Every error that it has logged, even while it crashed or quit. */
  errors(): Log[] {
    const lines = orUndefined(() => readFileSync(join(this.folder, "errors.jsonl"), "utf8"))?.split("\n") ?? [];
    return lines.slice(0, -1).map((line) => Log.parse(JSON.parse(line)));
  }

  /** Its PlayerPrefs as it left them. The bridge writes them last, so they are absent after a crash. */
  lastPrefs(): Pref[] | undefined {
    return Prefs.safeParse(this.read("prefs.json")).data?.entries;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private read(name: string): Record<string, unknown> | undefined {
    return orUndefined(() => JSON.parse(readFileSync(join(this.folder, name), "utf8")));
  }

  private async explain({ why, message }: NoAnswer, goal: string, limitMs: number): Promise<Error> {
    this.signal.throwIfAborted();
    if (why === "refused") {
      return new PlayproofError("broken", {
        code: "bridge-error",
        message: `The bridge failed to ${goal}: ${message}`,
      });
    }
    this.fault = await this.diagnose(why, goal, limitMs);
    return this.fault;
  }

  private async diagnose(why: NoAnswer["why"], goal: string, limitMs: number): Promise<GameFailure> {
    const ending = await this.launched?.ending(why === "lost" ? PROBE_MS : 0);
    if (why === "lost" || ending) return crash(goal, ending ?? "Its bridge closed the connection.");
    const status = await this.client?.request("status", {}, PROBE_MS).catch(() => undefined);
    const finding = status
      ? `Its last frame, ${status.frame}, was ${Math.round(status.sinceFrameMs)} ms ago.`
      : "Not even its bridge answers.";
    return new GameFailure({
      code: "game-hung",
      message: `The game hung: Playproof waited ${limitMs} ms for it to ${goal}. ${finding}`,
      hint: "Look for a loop that never ends, a dialog or a paused Editor. If it only needs longer, raise the time-out.",
    });
  }
}

function crash(goal: string, ending: string): GameFailure {
  return new GameFailure({
    code: "game-crash",
    message: `The game ended while Playproof waited for it to ${goal}. ${ending}`,
  });
}
