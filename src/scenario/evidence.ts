import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { GameFailure } from "../game/failure.js";
import type { Game } from "../game/game.js";
import { workFolder } from "../game/sandbox.js";
import { writeFiles } from "../game/saved-data.js";
import { PlayproofError } from "../shared/problem.js";
import { within } from "../shared/within.js";
import { describeDifference, describeProblem } from "../shared/wording.js";

const KEPT = 20;
const ERRORS_KEPT = 50;
/** A hung game answers nothing. */
const PATIENCE_MS = 3000;

/** Writes one folder with all that explains a failure, and returns its path. Whatever a game cannot give is left out. */
export async function keepEvidence(name: string, failure: unknown, games: [Game, ...Game[]]): Promise<string> {
  const parent = workFolder(games[0].root, "failures");
  const old = readdirSync(parent)
    .filter((each) => /^\d{8}T/.test(each))
    .sort()
    .slice(0, 1 - KEPT);
  for (const each of old) rmSync(join(parent, each), { recursive: true, force: true });
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  const folder = mkdtempSync(join(parent, `${time}-${name.replace(/[^\w-]+/g, "-").slice(0, 40)}-`));
  const causes = failure instanceof PlayproofError ? failure.problems.map(describeProblem) : textOf(failure);
  const differences =
    failure instanceof GameFailure ? [...failure.differences.map(describeDifference), ...(failure.replay ?? [])] : [];
  const places = games.flatMap((game) => [`Ran on: ${game.on}`, ...game.caveats]);
  writeFileSync(join(folder, "failure.txt"), `${[name, "", ...causes, ...differences, "", ...places].join("\n")}\n`);
  for (const [index, game] of games.entries()) await describeGame(game, folder, index === 0 ? "" : `game${index + 1}-`);
  return folder;
}

/** A test runner's record of an error is no Error, and has its expected and actual values in `diff`. */
function textOf(failure: unknown): string[] {
  const { message = String(failure), diff } = Object(failure);
  return [message, diff].filter(Boolean).map(stripVTControlCharacters);
}

async function describeGame(game: Game, folder: string, prefix: string): Promise<void> {
  const write = (name: string, content: string | Buffer) => writeFileSync(join(folder, prefix + name), content);
  const calls = game.attempt.timeline.map(({ atMs, frame, call, status, failReason }) =>
    [
      `${atMs} ms`.padStart(10),
      frame === undefined ? "" : `frame ${frame}`,
      call,
      status === "ok" ? "" : `-> ${status} ${failReason ?? ""}`,
    ]
      .filter(Boolean)
      .join("  "),
  );
  write("timeline.txt", `${calls.join("\n")}\n`);
  const errors = game.errors().slice(-ERRORS_KEPT);
  write(
    "errors.txt",
    errors
      .map(({ type, frame, message, stackTrace = "" }) => `${type} at frame ${frame}: ${message}\n${stackTrace}\n`)
      .join(""),
  );

  const ask = <Value>(question: Promise<Value>) => within(question, PATIENCE_MS).catch(() => undefined);
  const views = game.hasScreen ? (game.on === "editor" ? (["game", "scene"] as const) : (["game"] as const)) : [];
  const [logs, ...pictures] = await Promise.all([
    ask(game.logs({ limit: 200 })),
    ...views.map((view) => ask(game.screenshot(view))),
  ]);
  if (typeof logs === "object")
    write("logs.txt", logs.entries.map(({ type, message }) => `${type}: ${message}\n`).join(""));
  for (const [index, picture] of pictures.entries()) {
    if (typeof picture === "object") write(`${views[index]}.png`, picture.png);
  }
  const live = await ask(game.savedData());
  const saves =
    live instanceof Map
      ? live
      : await game
          .kill()
          .then(() => game.savedData())
          .catch(() => undefined);
  if (saves) writeFiles(join(folder, `${prefix}saves`), saves);
}
