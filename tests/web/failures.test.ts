import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { browserPlaces } from "../../dist/node/game/hosts/browser/find-browser.js";
import { playproof } from "../support/cli.js";
import { makePageGame, noBrowser, play, processesIn } from "./games.js";

const patiently = { timeout: 60_000 };
const steps = { state: "counter", newGame: "count 1", play: "count 2", save: "save", load: "load" };

const start = (root, options) => playproof(["smoke", "save-load", "--reporter", "json", root], options);

async function endingOf(root, run = start(root)) {
  const { stdout, exitCode } = await run;
  expect(processesIn(root)).toEqual([]);
  return { exitCode, ...JSON.parse(stdout).problems[0] };
}

/** A check that waits in the middle, until something is done to it. */
async function startWaiting() {
  const script = 'import "./in-page.js"; expose({ commands: { mark: () => fetch("/mark") } });';
  const root = makePageGame(script, { smoke: { ...steps, play: ["mark", { wait: "counter == 9" }] } });
  const run = start(root);
  await expect.poll(() => existsSync(join(root, "mark")), patiently).toBe(true);
  const processes = processesIn(root);
  const ofType = (type) =>
    processes.filter(
      ({ command }) => command.includes("--user-data-dir") && /--type=(\w+)/.exec(command)?.[1] === type,
    );
  return { root, run, ofType };
}

describe.skipIf(noBrowser)(`in a browser${noBrowser ? `: ${noBrowser}` : ""}`, () => {
  describe.runIf(process.platform === "linux")("no process is left", () => {
    test.for([
      ["browser", undefined, "The browser was closed or killed."],
      ["page", "renderer", "The page's process crashed or was killed."],
    ])("by a killed %s", async ([, type, cause]) => {
      const { root, run, ofType } = await startWaiting();
      for (const { pid } of ofType(type)) process.kill(pid, "SIGKILL");
      expect(await endingOf(root, run)).toMatchObject({
        exitCode: 1,
        code: "game-crash",
        message: expect.stringContaining(cause),
      });
    });

    test("when Playproof itself is killed", async () => {
      const { root, run } = await startWaiting();
      run.kill("SIGKILL");
      await expect.poll(() => processesIn(root), patiently).toEqual([]);
    });
  });

  test("a link to a page with no bridge is named", async () => {
    const script =
      'import "./in-page.js"; expose({ commands: { leave: () => new Promise(() => location.assign("/probe.js")) } });';
    const game = await play(makePageGame(script));
    await game.attempt.cmd("leave");
    await expect(game.screenshot()).rejects.toThrow(
      "http://localhost/probe.js loaded, and the bridge was no part of it.",
    );
  });

  test("a page that is stuck in a loop is named", async () => {
    const root = makePageGame(undefined, { smoke: { ...steps, play: { cmd: "hang", timeoutMs: 1 } } });
    expect(await endingOf(root)).toMatchObject({
      exitCode: 1,
      code: "game-hung",
      message: expect.stringContaining("Its last frame"),
    });
  });

  test.for([
    ["throws first", 'throw new Error("no assets")', {}, "threw before it called expose.\n  Error: no assets"],
    ["is not served", "", { browser: { url: "http://localhost:{port}/nowhere" } }, "404"],
  ])("a page that %s is named without waiting for the time-out", async ([, script, options, cause]) => {
    const ending = await endingOf(makePageGame(script, { smoke: steps, ...options }));
    expect(ending).toMatchObject({ exitCode: 6, code: "game-start", message: expect.stringContaining(cause) });
  });
});

describe("before a browser opens", () => {
  const withBrowser = (path) => ({ env: { PLAYPROOF_BROWSER: path } });
  const endingWith = (browser, game) => {
    const root = makePageGame("", { smoke: steps, browser, game });
    return endingOf(root, start(root, withBrowser(process.execPath)));
  };

  test.for([
    [
      "never listens",
      [process.execPath, "-e", "setInterval(() => {}, 1000)"],
      500,
      6,
      "did not listen at http://localhost:",
    ],
    [
      "ends",
      [process.execPath, "-e", "console.error('bad config'); process.exit(3)"],
      60_000,
      6,
      "exit code 3.\n  bad config",
    ],
    ["does not exist", ["no-such-server"], 60_000, 2, "ENOENT"],
  ])("a dev server that %s is named, and leaves no process", async ([, server, startTimeoutMs, exitCode, cause]) => {
    const ending = await endingWith({ server }, { startTimeoutMs });
    expect(ending).toMatchObject({ exitCode, code: "dev-server-start", message: expect.stringContaining(cause) });
  });

  test("another server at the address is not taken for the game's", async () => {
    const other = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => other.close());
    await once(other, "listening");
    expect(await endingWith({ url: `http://127.0.0.1:${other.address().port}` })).toMatchObject({
      exitCode: 2,
      code: "dev-server-port",
    });
  });

  test("doctor looks for the browser, and init sets an agent up with no Unity package", async () => {
    const root = makePageGame("");
    expect(await playproof(["doctor", root], withBrowser("/no/chrome"))).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(/FAIL +Browser/),
    });
    expect((await playproof(["doctor", root], withBrowser(process.execPath))).exitCode).toBe(0);
    expect((await playproof(["init", root])).exitCode).toBe(0);
    expect(
      [".mcp.json", ".claude/skills/playproof-drive-game", ".claude/skills/playproof-test-loop", "Packages"].map(
        (path) => existsSync(join(root, path)),
      ),
    ).toEqual([true, true, false, false]);
  });

  test.for([
    ["headless", "this is no Unity project"],
    ["editor", "this is no Unity project"],
    ["command", "game.command is not set"],
    ["player", "game.player is not set"],
  ])("doctor is not ready when game.on is %s, which cannot start this game", async ([on, cause]) => {
    expect(
      await playproof(["doctor", makePageGame("", { game: { on } })], withBrowser(process.execPath)),
    ).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining(cause),
    });
  });

  test("a browser that is missing, or is none, is named", async () => {
    const root = makePageGame("", { smoke: steps });
    expect(await endingOf(root, start(root, withBrowser("/no/chrome")))).toMatchObject({
      exitCode: 2,
      code: "browser-missing",
    });
    expect(await endingWith({})).toMatchObject({ exitCode: 6, code: "browser-start" });
  });

  test.for([
    [{ server: undefined }, "a server to start"],
    [{ url: "file:///game/index.html" }, "http or https"],
    [{ sever: ["vite"] }, "sever"],
  ])("the setting %o is refused", async ([browser, cause]) => {
    expect(await endingWith(browser)).toMatchObject({
      exitCode: 2,
      code: "config-invalid",
      message: expect.stringContaining(cause),
    });
  });
});

test("Chrome is looked for before Edge and Chromium, where each system installs them", () => {
  const env = {
    LOCALAPPDATA: "C:\\Users\\é\\AppData\\Local",
    "PROGRAMFILES(X86)": "C:\\Program Files (x86)",
    PATH: "/usr/bin::.",
  };
  const [windows, mac, linux] = ["win32", "darwin", "linux"].map((platform) =>
    browserPlaces({ platform, env, home: "/Users/a" }),
  );
  expect(windows[0]).toBe("C:\\Users\\é\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe");
  expect(windows).toContain("C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe");
  expect(mac[0]).toBe("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
  expect([linux[0], linux.at(-2), linux.length]).toEqual(["/usr/bin/google-chrome", "/usr/bin/chromium", 6]);
});
