import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startGame } from "../../dist/node/index.js";
import { buildHost, noMono } from "../open-editor/build-host.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject } from "../support/project.js";

export const runtimes = noMono ? ["dotnet"] : ["dotnet", "mono"];

const labSmoke = {
  state: "world",
  newGame: "new {seed}",
  play: ["buy", { step: 3 }, "buy", { step: 3 }],
  spawn: "buy",
  save: { cmd: "save", until: "save_finished" },
  load: "load",
  settleMs: 30,
  wiring: {
    screens: [{ name: "menu" }, { name: "farm", open: { click: "menu/play" } }],
    change: { do: "buy", shows: "1 sheep" },
    click: "Buy",
  },
};

/** The lab game as a plain .NET game, in a folder that is no Unity project. `bug` is one of Farm.cs's. */
export async function makeLab({ bug = "none", runtime = "dotnet", game, smoke } = {}) {
  const command = [runtime, await buildHost(runtime), "game", bug];
  return makeFolder({ "playproof.json": { game: { command, ...game }, smoke: { ...labSmoke, ...smoke } } });
}

/** Started, and closed after the test. */
export async function startLab(options) {
  const game = await startGame({ project: await makeLab(options) });
  onTestFinished(() => game.close());
  return game;
}

/** The same game as a Unity project with Playproof's package. */
export function makeUnityLab(files = {}, config = {}) {
  const source = (name) => readFileSync(join(checkout, "tests/game/lab", name));
  return makeProject({
    "Packages/manifest.json": { dependencies: { "com.playproof.unity": `file:${join(checkout, "unity")}` } },
    "ProjectSettings/ProjectSettings.asset": "PlayerSettings:\n  companyName: Acme\n  productName: Farm\n",
    "Assets/Farm.cs": source("Farm.cs"),
    "Assets/Probes.cs": source("Probes.cs"),
    "playproof.json": { ...config, smoke: { ...labSmoke, ...config.smoke } },
    ...files,
  });
}

export function isRunning(pid) {
  try {
    // A container's first process may never collect a zombie.
    return (
      process.kill(pid, 0) && !(process.platform === "linux" && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch {
    return false;
  }
}

/** The first problem of a rejection. */
export const problemOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error.problems?.[0] ?? error,
  );
