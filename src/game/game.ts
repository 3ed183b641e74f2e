import type { Exposure } from "../bridge/exposure.js";
import { locateRoot } from "../project/locate.js";
import { type Description, type Log, LogType, type Motion } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import { clip, plural } from "../shared/wording.js";
import type { CallResult, Calls, CommandOptions, StepOptions, Timed } from "./calls.js";
import { configuredHost, type HostKind, hostKinds, readGameConfig } from "./config.js";
import { GameFailure } from "./failure.js";
import { openHost } from "./hosts/open-host.js";
import { requireOk } from "./require-ok.js";
import { makeSandbox, removeSandbox } from "./sandbox.js";
import type { SavedData } from "./saved-data.js";
import { Session } from "./session.js";
import type { TypedCalls } from "./typed-calls.js";

export interface GameOptions {
  /** A Unity project, or any folder with a playproof.json. Default: the current folder. */
  project?: string;
  /** Default: `game.on` of playproof.json, else `browser` or `command` if one is configured, else `headless`. */
  on?: HostKind;
  /** A development build, in place of the configured one. */
  player?: string;
  /** Where the saves live. It is never removed. Default: a new, empty folder. */
  sandbox?: string;
  /** Go on even if the developer's own saves cannot be kept out of the game's reach. */
  allowUnprotectedSaves?: boolean;
  /** It needs a screen, so headless is refused, and the default is the Editor. */
  needsScreen?: boolean;
  editorTimeout?: number;
  signal?: AbortSignal;
  onProgress?(text: string): void;
  /** Hears of the backup of the developer's saves, also when the start fails. */
  onProblem?(problem: Problem): void;
  /** The game has ended unasked. */
  onEnded?(): void;
}

export interface LogOptions {
  /** Only those with a higher `index`. */
  after?: number;
  /** The latest so many. Default: 50. */
  limit?: number;
  /** The least severe type to include. */
  level?: Log["type"];
}

export type TypedGame<Exposed extends Exposure> = Omit<Game, keyof TypedCalls<Exposed>> & TypedCalls<Exposed>;

/** A running game. Each call throws, with the cause, unless it went well; `attempt` has the same calls without that. */
export class Game {
  readonly attempt: Calls;
  private readonly allowedErrors: RegExp[];
  private errorsSeen = 0;
  private closing?: Promise<void>;

  private constructor(
    readonly root: string,
    readonly on: HostKind,
    private readonly session: Session,
    private readonly settings: { allowedErrors: string[]; ownSandbox?: string; waitsForOwnSign: boolean },
  ) {
    this.attempt = session.calls;
    this.allowedErrors = settings.allowedErrors.map((pattern) => new RegExp(pattern));
  }

  /** Compiles, or finds the Editor, and secures the saves. The game is not started, and must be closed. */
  static async open(options: GameOptions = {}): Promise<Game> {
    const root = locateRoot(options.project ?? ".");
    const config = { ...readGameConfig(root), ...(options.player && { player: options.player }) };
    const configured = configuredHost(config);
    const on =
      options.on ?? (options.player ? "player" : (configured ?? (options.needsScreen ? "editor" : "headless")));
    if (options.needsScreen && on === "headless") throw screenNeeded("Headless has none.");
    if (!hostKinds.includes(on))
      throw usageError(`A game cannot run on "${on}".`, `Choose from ${hostKinds.join(", ")}.`);
    const { signal = new AbortController().signal, allowUnprotectedSaves = false, editorTimeout, onEnded } = options;
    const { sandbox = makeSandbox(root), onProgress = () => {}, onProblem = () => {} } = options;
    const ownSandbox = options.sandbox ? undefined : sandbox;
    const hostOptions = {
      root,
      config,
      sandbox,
      allowUnprotectedSaves,
      editorTimeout,
      signal,
      onProgress,
      onProblem,
      onEnded,
    };
    const host = await openHost(on, hostOptions).catch((error: unknown) => {
      if (ownSandbox) removeSandbox(ownSandbox);
      const isAbsent = error instanceof PlayproofError && error.problems[0]?.code === "editor-needed";
      throw isAbsent && options.needsScreen ? screenNeeded(`Headless has none. ${error.message}`) : error;
    });
    const settings = {
      allowedErrors: config.allowedErrors,
      ownSandbox,
      waitsForOwnSign: config.ready !== "game_ready",
    };
    return new Game(root, on, new Session(host, hostOptions), settings);
  }

  get isRunning(): boolean {
    return this.session.isRunning;
  }

  /** Its crash or hang, until it is killed, stopped or restarted. */
  get fault(): GameFailure | undefined {
    return this.session.fault;
  }

  get hasScreen(): boolean {
    return this.session.facts.hasScreen;
  }

  get saveFolder(): string {
    return this.session.facts.saveFolder;
  }

  /** What a pass on this game does not show. */
  get caveats(): string[] {
    const isGuessed = this.on !== "headless" && !this.session.facts.definesReady && !this.settings.waitsForOwnSign;
    const guess = "The game does not define game_ready, so it counts as ready after its first frame.";
    return [this.session.host.caveat ?? [], isGuessed ? guess : []].flat();
  }

  /** This game, with the names and types of `typeof exposed` checked by the compiler. */
  typed<Exposed extends Exposure>(): TypedGame<Exposed> {
    return this as never;
  }

  /** Undoes `typed`. */
  get untyped(): Game {
    return this;
  }

  async cmd(command: string, options?: CommandOptions): Promise<CallResult> {
    return requireOk(await this.attempt.cmd(command, options));
  }

  /** An object comes whole, private fields included. A path such as `world.Stock.Food` gives a part. */
  async state<Value = unknown>(key: string): Promise<Value> {
    return requireOk(await this.attempt.state(key)).value as Value;
  }

  async wait(predicate: string, options?: Timed): Promise<CallResult> {
    return requireOk(await this.attempt.wait(predicate, options));
  }

  /** Whether it holds now. */
  async holds(predicate: string): Promise<boolean> {
    const result = await this.attempt.wait(predicate, { timeoutMs: 0 });
    return result.status !== "timeout" && Boolean(requireOk(result));
  }

  /** Pauses the game and advances it. It stays paused until `resume`. */
  async step(ticks?: number | StepOptions): Promise<CallResult> {
    return requireOk(await this.attempt.step(typeof ticks === "number" ? { ticks } : ticks));
  }

  async pause(): Promise<void> {
    await this.step(0);
  }

  async resume(): Promise<void> {
    requireOk(await this.attempt.resume());
  }

  /** @param target An element's name, the end of its path, or its text. */
  async click(target: string): Promise<void> {
    requireOk(await this.attempt.click(target));
  }

  /** Only in a browser. @param key As `KeyboardEvent` names it, such as `a`, `Space` or `ArrowLeft`. */
  async press(key: string, motion?: Motion): Promise<void> {
    requireOk(await this.attempt.press(key, motion));
  }

  async screenshot(view?: "game" | "scene"): Promise<{ png: Buffer; frame: number }> {
    const { png, frame } = requireOk(await this.attempt.screenshot(view));
    return { png: png as Buffer, frame };
  }

  /** Of the last 2,000 since the game started. They come even when its main thread hangs. */
  async logs({ after = 0, limit = 50, level = "Log" }: LogOptions = {}): Promise<{ entries: Log[]; total: number }> {
    const types = LogType.options.slice(LogType.options.indexOf(level));
    return this.session.running.request("logs", { after, limit, types }, 5000, "give its logs");
  }

  async list(): Promise<Pick<Description, "commands" | "keys" | "predicates">> {
    const { commands, keys, predicates } = await this.attempt.describe();
    return { commands, keys, predicates };
  }

  /** Resolves when the game is ready and its preconditions hold. */
  start(): Promise<void> {
    return this.session.start();
  }

  /** Quits it as a player would. Its saved data stays. */
  stop(): Promise<void> {
    return this.session.stop();
  }

  /** Ends it with no chance to save, as a crash would. In the Editor it can only leave Play Mode. */
  kill(): Promise<void> {
    return this.session.kill();
  }

  /** A new process, or in the Editor a new script domain, with the same saved data. */
  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  savedData(): Promise<SavedData> {
    return this.session.savedData();
  }

  /** It works on a stopped game too. */
  replaceSavedData(data: SavedData): Promise<void> {
    return this.session.replaceSavedData(data);
  }

  deleteSavedData(): Promise<void> {
    return this.replaceSavedData(new Map());
  }

  /** Error logs that match, or contain that text, no longer fail the scenario. */
  allowErrors(pattern: RegExp | string): void {
    this.allowedErrors.push(
      typeof pattern === "string" ? new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")) : pattern,
    );
  }

  /** Every error that was logged in this session, allowed or not. */
  errors(): Log[] {
    return this.session.errors();
  }

  /** The errors since the last call that nothing allows. Taking them accepts them. */
  takeErrors(): Log[] {
    const fresh = this.errors().slice(this.errorsSeen);
    this.errorsSeen += fresh.length;
    // The entry with no index stands for errors that were too many to keep, and so to check.
    return fresh.filter(
      ({ index, message }) => index === 0 || !this.allowedErrors.some((each) => message.search(each) >= 0),
    );
  }

  requireNoErrors(): void {
    const [first, ...others] = this.takeErrors();
    if (!first) return;
    const more = others.length > 0 ? ` (and ${plural(others.length, "more error")})` : "";
    throw new GameFailure({
      code: "error-logged",
      message:
        `The game logged an error${more}: ${clip(first.message, 500)}\n${clip(first.stackTrace ?? "", 500)}`.trimEnd(),
      hint: "If it is expected, allow it with game.allowErrors, or in game.allowedErrors of playproof.json.",
    });
  }

  /** Ends whatever still runs, gives the developer's saves back and removes the sandbox. It judges nothing. */
  close({ keepSandbox = false } = {}): Promise<void> {
    this.closing ??= this.session
      .kill()
      .finally(() => this.session.host.close())
      .finally(() => !keepSandbox && this.settings.ownSandbox && removeSandbox(this.settings.ownSandbox));
    return this.closing;
  }
}

function screenNeeded(why: string): PlayproofError {
  const hint = "Open the project in Unity and use --editor, or give a development build as --player.";
  return new PlayproofError("usage", { code: "needs-screen", message: `This needs a screen. ${why}`, hint });
}

/** Starts a game and resolves when it is ready. The caller must close it. */
export async function startGame(options: GameOptions = {}): Promise<Game> {
  const game = await Game.open(options);
  await game.start().catch(async (error: unknown) => {
    await game.close().catch(() => {});
    throw error;
  });
  return game;
}
