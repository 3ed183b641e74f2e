import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_TEXT } from "../bridge/verdict.js";
import type { Log, ParamsOf, ResultOf } from "../protocol/game.js";
import { orUndefined } from "../shared/or-undefined.js";
import { clip } from "../shared/wording.js";

const CAPACITY = 2000;
const MAX_ERRORS = 1000;

/** The latest logs. Errors go to a file too, where neither a flood nor a crash loses them. */
export class LogBook {
  /** The index of the latest. */
  total = 0;
  private readonly ring: Log[] = [];
  private errors = 0;

  constructor(
    private readonly folder: string,
    private readonly frame: () => number,
  ) {}

  add(type: Log["type"], message: string, stackTrace?: string): void {
    const log: Log = {
      index: ++this.total,
      type,
      message: clip(message, MAX_TEXT),
      stackTrace: stackTrace ? clip(stackTrace, MAX_TEXT) : undefined,
      frame: this.frame(),
    };
    if (this.ring.push(log) > CAPACITY) this.ring.shift();
    if (type === "Log" || type === "Warning" || this.errors > MAX_ERRORS) return;
    // An entry with no index says that there were more.
    const overflow: Log = {
      index: 0,
      type: "Error",
      message: `More than ${MAX_ERRORS} errors were logged.`,
      frame: log.frame,
    };
    const line = `${JSON.stringify(this.errors++ < MAX_ERRORS ? log : overflow)}\n`;
    // Once the session is over, its folder is gone.
    orUndefined(() => appendFileSync(join(this.folder, "errors.jsonl"), line));
  }

  read({ after, limit, types }: ParamsOf<"logs">): ResultOf<"logs"> {
    const wanted = this.ring.filter(({ index, type }) => index > after && types.includes(type));
    return { entries: wanted.slice(Math.max(0, wanted.length - limit)), total: this.total };
  }
}
