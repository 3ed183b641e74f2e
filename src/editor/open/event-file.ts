import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { JobEvent } from "../../protocol/editor.js";
import { errorCode } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { editorFolder } from "./announcement.js";

const NEWLINE = 0x0a;

/** Follows the file to which the Editor appends a job's events. It can be read during a reload and after a crash. */
export class EventFile {
  private readonly path: string;
  private offset = 0;
  private count = 0;

  constructor(root: string, jobId: string) {
    this.path = join(editorFolder(root), `${jobId}.jsonl`);
  }

  /** The whole lines that are new since the last call. */
  async *read(): AsyncGenerator<JobEvent> {
    let unread = Buffer.alloc(0);
    try {
      for await (const chunk of createReadStream(this.path, { start: this.offset })) {
        unread = Buffer.concat([unread, chunk]);
        for (let end = unread.indexOf(NEWLINE); end >= 0; end = unread.indexOf(NEWLINE)) {
          const event = this.parse(unread.toString("utf8", 0, end));
          unread = unread.subarray(end + 1);
          this.offset += end + 1;
          yield event;
        }
      }
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw error;
    }
  }

  /** The Editor prunes what cannot be removed now. */
  async remove(): Promise<void> {
    await rm(this.path, { force: true }).catch(() => {});
  }

  private parse(line: string): JobEvent {
    try {
      const event = JobEvent.parse(JSON.parse(line));
      if (event.index === this.count++) return event;
    } catch {
      // A damaged line is reported as a missing one is.
    }
    throw lostEvents();
  }
}

export function lostEvents(writeFault?: string): PlayproofError {
  return new PlayproofError("broken", {
    code: "editor-no-results",
    message: writeFault
      ? `The Editor could not write its results: ${writeFault}`
      : "The Editor's results in Library/Playproof were deleted or damaged during the run.",
    hint: "Check that the disk has space and that no test deletes that folder, and run again.",
  });
}
