import { setTimeout as delay } from "node:timers/promises";
import { PlayproofError } from "../../shared/problem.js";
import type { GuardOrder } from "../../shared/process/guard.js";
import { GuardedProcess } from "../../shared/process/guarded-process.js";
import { within } from "../../shared/within.js";
import type { Launched } from "./host.js";
import { describeExit, LAST_WORDS_MS, LINES_SHOWN, quoteLines } from "./last-words.js";

const KEPT_CHARACTERS = 64 * 1024;
/** .NET prints the cause first, and then up to thousands of frames. */
const CRASH_BANNER = /^(Stack overflow|Unhandled [eE]xception|Process terminated|Fatal error|Out of memory)/m;

/** A game in a process of its own. Of what it prints, only the end is kept. */
export function launchProcess(folder: string, order: Omit<GuardOrder, "marker">): Launched {
  let printed = "";
  let lastWords: string | undefined;
  const env = { ...process.env, ...order.env, PLAYPROOF_BRIDGE: folder };
  const game = new GuardedProcess({ ...order, env, marker: `PLAYPROOF_BRIDGE=${folder}` }, (text) => {
    printed = (printed + text).slice(-KEPT_CHARACTERS);
    const banner = CRASH_BANNER.exec(text);
    if (banner) lastWords = text.slice(banner.index);
    else if (lastWords !== undefined && lastWords.length < KEPT_CHARACTERS) lastWords += text;
  });
  return {
    async ending(waitMs) {
      await within(game.ended, waitMs);
      if (game.startFault) {
        const message = `Cannot start ${order.executable}: ${game.startFault}.`;
        throw new PlayproofError("usage", { code: "game-start", message, hint: "Check the path in playproof.json." });
      }
      if (!game.hasExited) return undefined;
      const { code, signal } = game.exit ?? {};
      if (code !== 0 && signal !== "SIGKILL") await delay(LAST_WORDS_MS);
      const lines =
        lastWords?.split(/\r?\n/).slice(0, LINES_SHOWN) ?? printed.trimEnd().split(/\r?\n/).slice(-LINES_SHOWN);
      return `It ended with ${describeExit(game)}.${quoteLines(lines.filter(Boolean))}`;
    },
    hasSurvivors: () => game.hasSurvivors(),
    kill: async () => void (await game.stop(0)),
  };
}
