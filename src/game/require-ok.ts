import { PlayproofError } from "../shared/problem.js";
import type { CallResult } from "./calls.js";
import { GameFailure } from "./failure.js";

const FRAMES_SHOWN = 6;

/** The game's code refused, and neither threw nor was misused. */
export function isRefusal({ status, stackTrace }: CallResult): boolean {
  return status === "failed" && stackTrace === undefined;
}

export function requireOk(result: CallResult): CallResult {
  const { call, status, failReason, stackTrace } = result;
  if (status === "ok" || status === "running") return result;
  const frames = stackTrace?.split(/\r?\n/).filter((line) => !/\bat (Playproof|System)\./.test(line)) ?? [];
  const message = [`${call}: ${failReason}`, ...frames.slice(0, FRAMES_SHOWN)].join("\n").trimEnd();
  switch (status) {
    case "unknown":
    case "invalid":
      throw new PlayproofError("usage", { code: `call-${status}`, message });
    case "needs-editor":
    case "needs-screen":
      throw new PlayproofError("usage", { code: status, message, hint: "Run the game in the Editor or on a player." });
    default:
      throw new GameFailure({ code: stackTrace === undefined ? `call-${status}` : "game-exception", message });
  }
}
