import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { GameFailure } from "../game/failure.js";
import type { Game } from "../game/game.js";
import { workFolder } from "../game/sandbox.js";
import { writeFiles } from "../game/saved-data.js";
import { PlayproofError } from "../shared/problem.js";
import type { Screenshot } from "../shared/smoke.js";
import { within } from "../shared/within.js";
import { describeDifference, describeProblem } from "../shared/wording.js";

const KEPT = 20;
const ERRORS_KEPT = 50;
/** A hung game answers nothing. */
const PATIENCE_MS = 3000;

/** Writes one folder with all that explains a failure, and says where. Whatever a game cannot give is left out. */
export async function keepEvidence(
  name: string,
  failure: unknown,
  games: [Game, ...Game[]],
): Promise<{ folder: string; screenshots: Screenshot[] }> {
  const folder = newFolder(games[0].root, "failures", name);
  const causes = failure instanceof PlayproofError ? failure.problems.map(describeProblem) : textOf(failure);
  const differences =
    failure instanceof GameFailure ? [...failure.differences.map(describeDifference), ...(failure.replay ?? [])] : [];
  const places = games.flatMap((game) => [`Ran on: ${game.on}`, ...game.caveats]);
  writeFileSync(join(folder, "failure.txt"), `${[name, "", ...causes, ...differences, "", ...places].join("\n")}\n`);
  const screenshots: Screenshot[] = [];
  for (const [index, game] of games.entries()) {
    screenshots.push(...(await describeGame(game, folder, index === 0 ? "" : `game${index + 1}-`)));
  }
  return { folder, screenshots };
}

/** What the player sees, for the report of a pass. */
export async function keepScreen(name: string, game: Game): Promise<Screenshot[]> {
  return photograph(game, ["game"], (file) => join(newFolder(game.root, "screenshots", name), file));
}

/** The oldest folders of that kind make way for it. */
function newFolder(root: string, kind: "failures" | "screenshots", name: string): string {
  const parent = workFolder(root, kind);
  const old = readdirSync(parent)
    .filter((each) => /^\d{8}T/.test(each))
    .sort()
    .slice(0, 1 - KEPT);
  for (const each of old) rmSync(join(parent, each), { recursive: true, force: true });
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  return mkdtempSync(join(parent, `${time}-${name.replace(/[^\w-]+/g, "-").slice(0, 40)}-`));
}

function ask<Value>(question: Promise<Value>) {
  return within(question, PATIENCE_MS).catch(() => undefined);
}

async function photograph(
  game: Game,
  views: Screenshot["view"][],
  pathOf: (file: string) => string,
): Promise<Screenshot[]> {
  const taken = views.map(async (view) => {
    const picture = await ask(game.screenshot(view));
    if (typeof picture !== "object") return [];
    const file = pathOf(`${view}.png`);
    writeFileSync(file, picture.png);
    return [{ view, file }];
  });
  return (await Promise.all(taken)).flat();
}

/** A test runner's record of an error is no Error, and has its expected and actual values in `diff`. */
function textOf(failure: unknown): string[] {
  const { message = String(failure), diff } = Object(failure);
  return [message, diff].filter(Boolean).map(stripVTControlCharacters);
}

async function describeGame(game: Game, folder: string, prefix: string): Promise<Screenshot[]> {
  const write = (name: string, content: string) => writeFileSync(join(folder, prefix + name), content);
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

  const views: Screenshot["view"][] = game.hasScreen ? (game.on === "editor" ? ["game", "scene"] : ["game"]) : [];
  const [logs, screenshots] = await Promise.all([
    ask(game.logs({ limit: 200 })),
    photograph(game, views, (file) => join(folder, prefix + file)),
  ]);
  if (typeof logs === "object")
    write("logs.txt", logs.entries.map(({ type, message }) => `${type}: ${message}\n`).join(""));
  const live = await ask(game.savedData());
  const saves =
    live instanceof Map
      ? live
      : await game
          .kill()
          .then(() => game.savedData())
          .catch(() => undefined);
  if (saves) writeFiles(join(folder, `${prefix}saves`), saves);
  return screenshots;
}
