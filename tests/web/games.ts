import { cpSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { onTestFinished } from "vitest";
import { startGame } from "../../dist/node/index.js";
import { noChromium } from "../html/chromium.js";
import { checkout } from "../support/example.js";
import { makeFolder } from "../support/project.js";

/** Why the tests in a browser are skipped. In CI on Linux they never are. */
export const noBrowser = !(process.env.CI && process.platform === "linux") && noChromium;

/** As `npm install` would leave it. */
function install(root, packages = []) {
  mkdirSync(join(root, "node_modules"));
  symlinkSync(checkout, join(root, "node_modules/playproof"), "junction");
  for (const name of packages)
    symlinkSync(join(checkout, "node_modules", name), join(root, "node_modules", name), "junction");
  return root;
}

function makeGame(script, config) {
  const root = makeFolder({ "package.json": { type: "module" }, "playproof.json": config, "game.js": script });
  cpSync(join(checkout, "tests/web/probe"), root, { recursive: true });
  return install(root);
}

const IMPORTS = 'import { command, expose, refuse, sandbox, saveFinished, shouldUpdate } from "playproof/bridge";\n';

/** By default, each is the probe game. */
export function makeNodeGame(script = 'import "./in-node.js";', { game, smoke } = {}) {
  return makeGame(IMPORTS + script, { game: { command: [process.execPath, "game.js"], ...game }, smoke });
}

export function makePageGame(script = 'import "./in-page.js";', { game, browser, smoke, imports = IMPORTS } = {}) {
  const settings = { server: [process.execPath, "serve.js"], viewport: { width: 400, height: 300 }, ...browser };
  return makeGame(imports + script, { game: { browser: settings, ...game }, smoke });
}

/** Started, and closed after the test. */
export async function play(project) {
  const game = await startGame({ project });
  onTestFinished(() => game.close());
  return game;
}

export function copyWebExample() {
  const root = makeFolder({ "package.json": { type: "module" } });
  const filter = (path) => !["Library", "dist", "node_modules"].includes(basename(path));
  cpSync(join(checkout, "examples/web"), root, { recursive: true, filter });
  return install(root, [".bin", "@types", "phaser", "vite", "vitest"]);
}

/** Every live process that names the folder or works in it: a browser, by its profile, and a dev server. Only Linux tells. */
export function processesIn(root) {
  return (process.platform === "linux" ? readdirSync("/proc") : []).flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
      return /^\d+$/.test(pid) && command && (command.includes(root) || readlinkSync(`/proc/${pid}/cwd`) === root)
        ? [{ pid: Number(pid), command }]
        : [];
    } catch {
      return [];
    }
  });
}
