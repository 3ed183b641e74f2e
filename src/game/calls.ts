import { randomUUID } from "node:crypto";
import type { Answer, Description, Entry, Method, Motion, ParamsOf } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";
import { milliseconds } from "../shared/milliseconds.js";
import { nearestFew } from "../shared/nearest.js";
import type { TimelineEntry as ReportedCall } from "../shared/smoke.js";
import { clip, someOf } from "../shared/wording.js";
import { parseCommand } from "./command-line.js";
import { decodeGraph } from "./graph.js";
import type { Life } from "./life.js";
import { parsePredicate } from "./predicate.js";

/** For an answer to arrive after the game's own time-out has passed. */
const GRACE_MS = 1000;
const TIMELINE_LENGTH = 1000;
const MOST_TICKS = 2 ** 31 - 1;

export interface CallResult extends Pick<Answer, "frame" | "frames" | "ticks" | "stackTrace"> {
  /** What was asked, such as `cmd build farm`. */
  call: string;
  status: Answer["outcome"];
  failReason?: string;
  elapsedMs: number;
  /** What a key holds or a command returned. */
  value?: unknown;
  /** The fields of that value that could not be read. */
  opaque?: string[];
  correlationId?: string;
  outputLines?: string[];
  /** What the predicate saw last. */
  lastValue?: unknown;
  png?: Buffer;
}

export type TimelineEntry = ReportedCall & Pick<CallResult, "status">;

export interface Timed {
  /** Default: `game.timeoutMs` of playproof.json, which is 30 s. */
  timeoutMs?: number;
}

export interface CommandOptions extends Timed {
  /** A predicate that is armed before the command runs, and waited for after it. */
  until?: string;
  /** False answers `running` for an async command. Then wait for `async_done:<correlationId>`. */
  wait?: boolean;
}

export interface StepOptions extends Timed {
  /** Default: 1, or no limit with `until`. */
  ticks?: number;
  until?: string;
}

/** The calls into a game. Whatever the game answers is a result; only its end or a hang is thrown. */
export class Calls {
  /** The latest calls, oldest first. */
  readonly timeline: TimelineEntry[] = [];
  /** How many calls came before those. */
  dropped = 0;
  private readonly startTime = performance.now();

  constructor(
    private readonly life: () => Life,
    private readonly timeoutMs: number,
  ) {}

  async cmd(line: string, { until, wait = true, ...options }: CommandOptions = {}): Promise<CallResult> {
    if (until && !wait)
      throw usageError("A command that is not waited for cannot have a predicate.", "Drop one of the two.");
    const [command, timeoutMs] = [parseCommand(line), this.limitOf(options)];
    const params = {
      ...command,
      id: randomUUID().slice(0, 8),
      line,
      timeoutMs,
      waits: wait,
      until: until ? parsePredicate(until) : undefined,
    };
    return this.call(`cmd ${line}${until ? ` until ${until}` : ""}`, "command", params, timeoutMs, {
      name: command.name,
      until,
    });
  }

  async state(key: string): Promise<CallResult> {
    return this.call(`state ${key}`, "state", { key }, this.timeoutMs, { name: key });
  }

  /** With a time-out of 0 it looks once. */
  async wait(until: string, options: Timed = {}): Promise<CallResult> {
    const timeoutMs = options.timeoutMs === 0 ? 0 : this.limitOf(options);
    return this.call(
      `wait ${until}`,
      "wait",
      { until: parsePredicate(until), timeoutMs },
      timeoutMs || this.timeoutMs,
      { until },
    );
  }

  async step({ until, ticks = until ? MOST_TICKS : 1, ...options }: StepOptions = {}): Promise<CallResult> {
    if (!Number.isInteger(ticks) || ticks < 0 || ticks > MOST_TICKS)
      throw usageError(`ticks must be a whole number from 0 to ${MOST_TICKS}.`);
    const params = { ticks, timeoutMs: this.limitOf(options), until: until ? parsePredicate(until) : undefined };
    const call = `step${ticks === MOST_TICKS ? "" : ` ${ticks}`}${until ? ` until ${until}` : ""}`;
    return this.call(call, "step", params, params.timeoutMs, { until });
  }

  async resume(): Promise<CallResult> {
    return this.call("resume", "resume", {}, this.timeoutMs);
  }

  async click(target: string): Promise<CallResult> {
    return this.call(`click ${target}`, "click", { target }, this.timeoutMs);
  }

  async press(key: string, motion: Motion = "tap"): Promise<CallResult> {
    return this.call(`press ${key}${motion === "tap" ? "" : ` ${motion}`}`, "press", { key, motion }, this.timeoutMs);
  }

  async screenshot(view: "game" | "scene" = "game"): Promise<CallResult> {
    return this.call(`screenshot ${view}`, "screenshot", { view }, this.timeoutMs);
  }

  async boot(limitMs: number): Promise<CallResult> {
    return this.call("boot", "boot", {}, limitMs);
  }

  async describe(limitMs = this.timeoutMs): Promise<Description> {
    return this.life().request("describe", {}, limitMs, "list what it exposes");
  }

  note(entry: Omit<TimelineEntry, "atMs">): void {
    if (this.timeline.length === 2 * TIMELINE_LENGTH) this.dropped += this.timeline.splice(0, TIMELINE_LENGTH).length;
    this.timeline.push({ atMs: Math.round(performance.now() - this.startTime), ...entry });
  }

  private limitOf({ timeoutMs = this.timeoutMs }: Timed): number {
    const issue = milliseconds.safeParse(timeoutMs).error?.issues[0];
    if (issue) throw usageError(`The time-out: ${issue.message}.`);
    return timeoutMs;
  }

  private async call<Name extends Method>(
    text: string,
    method: Name,
    params: ParamsOf<Name>,
    limitMs: number,
    { name = "", until = "" } = {},
  ): Promise<CallResult> {
    const [call, began] = [clip(text, 300), performance.now()];
    let answer: Answer;
    try {
      answer = (await this.life().request(method, params, limitMs + GRACE_MS, `answer "${call}"`)) as Answer;
    } catch (error) {
      this.note({ call, status: "failed", failReason: "No answer.", elapsedMs: Math.round(performance.now() - began) });
      throw error;
    }
    const { outcome: status, frame, value } = answer;
    const elapsedMs = Math.round(performance.now() - began);
    const failReason =
      status === "ok" || status === "running" ? undefined : await this.reasonOf(answer, method, name, until, elapsedMs);
    this.note({ call, status, failReason, elapsedMs, frame });
    return {
      call,
      status,
      failReason,
      elapsedMs,
      frame,
      frames: answer.frames,
      ticks: answer.ticks,
      stackTrace: answer.stackTrace,
      correlationId: answer.id,
      outputLines: answer.output,
      lastValue: answer.seen,
      value: value && decodeGraph(value),
      opaque: value?.opaque,
      png: answer.image === undefined ? undefined : Buffer.from(answer.image, "base64"),
    };
  }

  private async reasonOf(
    answer: Answer,
    method: Method,
    name: string,
    until: string,
    elapsedMs: number,
  ): Promise<string> {
    const { outcome, reason = "", ofPredicate, frames = 0, ticks, seen } = answer;
    if (outcome === "needs-editor") return `${reason} needs the Unity Editor, so this cannot run headless.`;
    if (outcome === "unknown") {
      const { commands, keys, predicates } = await this.describe();
      const wanted = ofPredicate ? parsePredicate(until) : undefined;
      const known = wanted ? (wanted.relation ? keys : predicates) : method === "state" ? keys : commands;
      const asKey = wanted && !wanted.relation && keys.some((key) => key.name === wanted.name);
      return `${reason} ${asKey ? `It is a key: compare it, as in "${wanted.name} == true".` : suggest(wanted?.name ?? name, known)}`;
    }
    if (outcome !== "timeout") return reason;
    const passed = `${ticks === undefined ? "" : `${ticks} ticks and `}${frames} frames passed in ${elapsedMs} ms`;
    if (!ofPredicate)
      return `It had not ended when ${passed}.${answer.id ? ` It goes on: wait for async_done:${answer.id}.` : ""}`;
    return `${until} did not come true while ${passed}. ${reason || `Last value: ${JSON.stringify(seen ?? null)}.`}`;
  }
}

function suggest(typed: string, known: Entry[]): string {
  const names = known.map(({ name }) => name);
  const close = [...new Set([typed, typed.split(/[.[]/, 1)[0] ?? ""].flatMap((each) => nearestFew(each, names)))];
  if (close.length > 0) return `Did you mean ${close.map((name) => `"${name}"`).join(" or ")}?`;
  return names.length > 0 ? `There are: ${someOf(names, 20)}.` : "The game exposes none.";
}
