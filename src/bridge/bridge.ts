import type { Answer, Description, ParamsOf, Predicate } from "../protocol/game.js";
import { clip } from "../shared/wording.js";
import { bind } from "./arguments.js";
import { capture } from "./capture.js";
import { Catalogue, invoke } from "./catalogue.js";
import { Clock } from "./clock.js";
import type { Exposure } from "./exposure.js";
import { Logs } from "./logs.js";
import { type Operation, Operations } from "./operations.js";
import type { Platform } from "./platform.js";
import { Predicates } from "./predicates.js";
import { aimAt, type Widget } from "./screen.js";
import { openPath } from "./state-path.js";
import { Obstacle, type Verdict, verdictOf } from "./verdict.js";
import { Watches } from "./watches.js";

const MAX_LINES = 50;
const MAX_LINE = 400;

/** What each request for the game's own code does, in a page as in Node. */
export class Bridge {
  readonly catalogue = new Catalogue();
  readonly logs = new Logs();
  readonly operations: Operations;
  readonly predicates: Predicates;
  readonly clock: Clock;
  private readonly watches = new Watches();
  private exposedAtFrame = Number.POSITIVE_INFINITY;
  private saves = 0;

  /** The requests of the protocol that need nothing from outside the game. */
  readonly handlers = {
    describe: () => this.describe(),
    boot: this.answering(() => ({ outcome: "ok" })),
    command: this.answering((request: ParamsOf<"command">) => this.command(request)),
    state: this.answering(async ({ key }: ParamsOf<"state">) => {
      if (/^screen\b/.test(key)) await this.redraw();
      return { outcome: "ok", value: await this.capture(openPath(this.catalogue, key)) };
    }),
    wait: this.answering(({ until, timeoutMs }: ParamsOf<"wait">) => this.wait(until, timeoutMs)),
    step: this.answering(({ ticks, until, timeoutMs }: ParamsOf<"step">) => {
      const watch = until && this.predicates.arm(until, false);
      return this.watches.during(watch, () => this.clock.advance(ticks, watch, performance.now() + timeoutMs));
    }),
    resume: this.answering(() => this.clock.resume()),
    /** Where a pointer must go for a click, as `seen`. */
    aim: this.answering(({ target }: ParamsOf<"click">) => this.redraw().then(() => aimAt(this.widgets(), target))),
    /** After an input event, so that a game which polls has seen it. */
    settle: this.answering(() => this.redraw().then(() => ({ outcome: "ok" }))),
  };

  constructor(readonly platform: Platform) {
    const { catalogue, logs, watches } = this;
    const hasStarted = () => this.clock.frame > this.exposedAtFrame && (catalogue.engine.hasStarted?.() ?? true);
    this.operations = new Operations(platform, logs, () => watches.check());
    this.predicates = new Predicates(catalogue, this.operations, logs, hasStarted);
    this.clock = new Clock(catalogue, this.operations, watches);

    const key = (name: string, description: string, run: () => unknown) =>
      catalogue.state.set(name, { description, parameters: [], run });
    key("frame", "Frames since the bridge started.", () => this.clock.frame);
    key("paused", "Whether a step has paused the game.", () => this.clock.isPaused);
    key("scenes", "The loaded scenes.", () => catalogue.engine.scenes?.() ?? []);
    key("save_count", "How often the game has called saveFinished.", () => this.saves);
    key("services", "The services of each scope.", () => catalogue.serviceOverview());
    key("async_ops", "The latest commands and tracked promises.", () =>
      this.operations.recent.map(({ id, name, ending }) => ({
        Id: id,
        Name: name,
        Status: ending?.outcome ?? "running",
        Reason: ending?.reason ?? null,
      })),
    );
    key("screen", "The visible texts and buttons.", () =>
      this.widgets().map(({ path, text }) => ({ Path: path, Text: text })),
    );
  }

  expose(exposure: Exposure): void {
    this.catalogue.add(exposure);
    this.exposedAtFrame = Math.min(this.exposedAtFrame, this.clock.frame);
    this.platform.onExposed();
  }

  onFrame(): void {
    this.clock.frame++;
    this.watches.check();
  }

  onSaved(): void {
    this.saves++;
  }

  private answering<Params>(carryOut: (params: Params) => Verdict | Promise<Verdict>) {
    return async (params: Params): Promise<Answer> => {
      const firstFrame = this.clock.frame;
      const verdict = await (async () => carryOut(params))().catch(verdictOf);
      return { ...verdict, frame: this.clock.frame, frames: this.clock.frame - firstFrame };
    };
  }

  private describe(): Description {
    const { catalogue, platform } = this;
    return {
      commands: catalogue.entries("commands"),
      keys: catalogue.entries("state"),
      predicates: this.predicates.entries(),
      faults: catalogue.faults,
      hasScreen: platform.screen !== undefined,
      definesReady: catalogue.predicates.has("game_ready"),
      saveFolder: platform.sandbox ?? "",
    };
  }

  private capture(read: () => unknown) {
    return capture(read, this.catalogue.engine, this.platform);
  }

  /** The screen shows the last call only after a frame of the game's, which may come before or after ours. */
  private redraw(): Promise<void> {
    return this.clock.nextFrames(2);
  }

  private widgets(): Widget[] {
    if (this.platform.screen) return this.platform.screen(this.catalogue.engine);
    throw new Obstacle("needs-screen", "The game has no screen here.");
  }

  private wait(until: Predicate, timeoutMs: number): Promise<Verdict> {
    const watch = this.predicates.arm(until, false);
    return this.watches.during(watch, async () => {
      await this.watches.until(() => watch.ending, performance.now() + timeoutMs);
      return watch.conclude();
    });
  }

  private async command(request: ParamsOf<"command">): Promise<Verdict> {
    const member = this.catalogue.commands.get(request.name);
    if (!member) throw new Obstacle("unknown", `There is no command "${request.name}".`);
    const values = bind(request.name, member, request.arguments);
    this.operations.requireRoom();
    const watch = request.until && this.predicates.arm(request.until, true);
    const operation: Operation = { id: request.id, name: request.line };
    const deadline = performance.now() + request.timeoutMs;
    const stopHearing = this.hearOutput();

    const conclude = async (): Promise<Verdict> => {
      this.operations.start(operation, () => invoke(member, values));
      if (request.waits) await this.watches.until(() => operation.ending, deadline);
      const { ending, returned } = operation;
      operation.isUnattended = true;
      if (ending?.outcome !== "ok") return ending ?? { outcome: request.waits ? "timeout" : "running" };
      if (watch) await this.watches.until(() => watch.ending, deadline);
      const verdict = watch?.conclude() ?? ending;
      const hasValue = verdict.outcome === "ok" && (returned?.value ?? true) !== true;
      return hasValue ? { ...verdict, value: await this.capture(() => returned?.value) } : verdict;
    };
    const verdict = await this.watches.during(watch, conclude).catch(verdictOf);
    return { ...verdict, id: operation.id, output: stopHearing() };
  }

  /** @returns What ends it and gives the lines. */
  private hearOutput(): () => string[] {
    const lines: string[] = [];
    let leftOut = 0;
    const stop = this.logs.listen((type, message) => {
      if (lines.length === MAX_LINES) leftOut++;
      else lines.push((type === "Log" ? "" : `${type}: `) + clip(message, MAX_LINE));
    });
    return () => {
      stop();
      return leftOut > 0 ? [...lines, `… (${leftOut} more lines)`] : lines;
    };
  }
}
