import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scenario, startGame } from "../../dist/node/index.js";
import { buildHost } from "../open-editor/build-host.js";
import { playproof } from "../support/cli.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { isRunning, makeLab, problemOf, startLab } from "./lab.js";

const evidenceOf = (error) => /Evidence: (.*)/.exec(error.message)[1];
const sandboxesOf = (project) =>
  readdirSync(join(project, "Library/Playproof/sandboxes")).filter((name) => name !== ".gitignore");

test("saved data carries across a restart, statics do not, and it is deleted only on request", async () => {
  const game = await startLab();
  const first = await game.state("pid");
  for (const command of ["new 5", "buy", "save", "count 3"]) await game.cmd(command);
  await game.restart();
  expect([isRunning(first), await game.state("counter"), await game.state("world")]).toEqual([false, 0, null]);
  await game.cmd("load");
  expect(await game.state("world.Flock")).toEqual([1]);
  await game.deleteSavedData();
  await expect(game.cmd("load")).rejects.toThrow("damaged");
  await expect(game.replaceSavedData(new Map([["files/../out", Buffer.of(1)]]))).rejects.toThrow("leads out");
});

test("a scenario's games have saves of their own, and leave no process and no sandbox", async () => {
  const project = await makeLab();
  const pids = await scenario({ project }, async (one, launch) => {
    const other = await launch();
    for (const command of ["new 1", "save"]) await one.cmd(command);
    expect([(await one.savedData()).size, (await other.savedData()).size]).toEqual([1, 0]);
    return Promise.all([one.state("pid"), other.state("pid")]);
  });
  expect([pids.filter(isRunning), sandboxesOf(project)]).toEqual([[], []]);
});

test("a failed scenario keeps its saves, and writes one folder that explains it", async () => {
  const project = await makeLab();
  let runs = 0;
  const error = await scenario({ project, name: "../Sheep: saved?" }, async (game) => {
    runs++;
    for (const command of ["new 1", "save", "log Error oops"]) await game.cmd(command);
    throw new Error("expected 3 sheep");
  }).catch((thrown) => thrown);
  const folder = evidenceOf(error);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  expect([runs, sandboxesOf(project).length]).toEqual([1, 1]);
  expect(readdirSync(folder)).toEqual(["errors.txt", "failure.txt", "game.png", "logs.txt", "saves", "timeline.txt"]);
  expect(read("failure.txt")).toContain("expected 3 sheep");
  expect(read("timeline.txt")).toMatch(/start.*cmd new 1.*cmd save/s);
  expect([read("errors.txt"), read("saves/files/farm.json")]).toEqual([
    expect.stringContaining("oops"),
    expect.stringContaining('"seed":1'),
  ]);
});

test("stale sandboxes of our own are swept, and nothing else is", async () => {
  const project = await makeLab();
  const [stale, recent, inUse] = [
    [2, 2 ** 22 + 1],
    [0.5, 2 ** 22 + 1],
    [2, process.pid],
  ].map(([hours, pid]) => `${Date.now() - hours * 3_600_000}-${pid}-x`);
  writeFiles(
    join(project, "Library/Playproof/sandboxes"),
    Object.fromEntries([stale, recent, inUse, "mine"].map((name) => [`${name}/save`, ""])),
  );
  await scenario({ project }, async () => {});
  expect(sandboxesOf(project).sort()).toEqual([recent, inUse, "mine"].sort());
});

describe("an error log fails a scenario", () => {
  const run = async (commands, game) => {
    const play = async (running) => {
      running.allowErrors("known (a+)");
      for (const command of commands) await (command === "restart" ? running.restart() : running.cmd(command));
    };
    return problemOf(scenario({ project: await makeLab({ game }) }, play));
  };

  test.for([
    ["from before a restart", ["log Assert oops", "restart"], "oops"],
    ["while the game quits", ["on-quit log"], "while quitting"],
    ["when allowed ones are too many to check the rest", ['log Error "known (a+)" 1001'], "More than 1000 errors"],
  ])("%s", async ([, commands, message]) => {
    expect(await run(commands)).toMatchObject({ code: "error-logged", message: expect.stringContaining(message) });
  });

  test("unless it is allowed", async () => {
    expect(
      await run(['log Error "known (a+)"', "log Error Shader7", "log Warning hm"], { allowedErrors: ["^Shader\\d"] }),
    ).toBeUndefined();
  });
});

describe("a game that goes wrong", () => {
  test.for([
    ["overflow", "game-crash", /answer "cmd overflow"\. It ended with .*Stack overflow/s],
    ["exit", "game-crash", /exit code 3/],
    ["hang", "game-hung", /to answer "cmd hang"\. Its last frame, \d+, was \d+ ms ago/],
  ])("with %s gives %s, and is ended", async ([command, code, message]) => {
    const game = await startLab();
    const pid = await game.state("pid");
    expect(await problemOf(game.cmd(command, { timeoutMs: command === "hang" ? 100 : 60_000 }))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    if (command === "hang") expect((await game.logs()).entries.at(-1).message).toMatch(/^CMD:\w+ hang$/);
    await game.restart();
    expect([isRunning(pid), await game.state("counter")]).toEqual([false, 0]);
  });

  test.for([
    ["hang", "game-hung"],
    ["exit", "game-crash"],
  ])("as it quits, with %s, gives %s", async ([deed, code]) => {
    const game = await startLab({ game: { timeoutMs: 3000 } });
    const pid = await game.state("pid");
    await game.cmd(`on-quit ${deed}`);
    expect(await problemOf(game.stop())).toMatchObject({ code, message: expect.stringContaining("to quit") });
    expect(isRunning(pid)).toBe(false);
  });

  test("with 100 MB of logs gives bounded output, and its one error is kept", async () => {
    const game = await startLab();
    const { outputLines } = await game.cmd("flood", { timeoutMs: 120_000 });
    expect([outputLines.length, outputLines.at(-1), outputLines.join().length < 25_000]).toEqual([
      51,
      "… (9951 more lines)",
      true,
    ]);
    const { entries, total } = await game.logs({ limit: 99_999 });
    expect([entries.length, total > 10_000, entries[0].message.length]).toEqual([2000, true, 4097]);
    expect(game.errors()).toMatchObject([{ message: "the needle" }]);
  });
});

describe("a start", () => {
  test.for([
    [
      "names each precondition that fails",
      { game: { preconditions: ["counter == 1", "playmode", "weather == Rain"] } },
      "precondition-failed",
      /counter == 1 .*Last value: 0.*weather == Rain .*"Sun"/s,
    ],
    ["names what is exposed wrongly", { bug: "bad-line" }, "precondition-failed", /"two words" is named/],
    [
      "waits for the game's own sign",
      { game: { ready: "counter == 1", startTimeoutMs: 3000 } },
      "call-timeout",
      /counter == 1 did not come true/,
    ],
    [
      "names a program that is not there",
      { game: { command: ["./no such $(game)"] } },
      "game-start",
      /Cannot start \.\/no such \$\(game\)/,
    ],
    [
      "quotes a program that has no bridge",
      { game: { command: [process.execPath, "-p", "'hello'"] } },
      "game-start",
      /exit code 0/,
    ],
    [
      "gives up on one that never listens",
      { game: { command: [process.execPath, "-e", "setInterval(() => {}, 99)"], startTimeoutMs: 300 } },
      "game-start",
      /within 300 ms/,
    ],
  ])("%s", async ([, options, code, message]) => {
    const project = await makeLab(options);
    expect(await problemOf(startGame({ project }))).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(sandboxesOf(project)).toEqual([]);
  });

  test("refuses a game that saves outside its sandbox, unless told to go on", async () => {
    const [project, env] = [await makeLab({ bug: "saves-at-home" }), { HOME: makeFolder() }];
    const refused = await playproof(["smoke", "save-load", project], { env });
    expect([refused.exitCode, refused.stdout]).toEqual([6, expect.stringContaining("saves-unprotected")]);
    expect(existsSync(join(env.HOME, "unity3d/Acme/Farm/farm.json"))).toBe(false);
    expect((await playproof(["smoke", "save-load", "--allow-unprotected-saves", project], { env })).exitCode).toBe(0);
  });
});

test.runIf(process.platform === "linux")(
  "a stand-in for a player saves in the sandbox, and not in the developer's folder",
  async () => {
    const project = await makeLab();
    writeFiles(project, { "My Build/Farm.x86_64": `#!/bin/sh\nexec dotnet "${await buildHost("dotnet")}" "$@"\n` });
    chmodSync(join(project, "My Build/Farm.x86_64"), 0o755);
    const env = { XDG_CONFIG_HOME: makeFolder() };
    const { stdout } = await playproof(["smoke", "save-load", "--player", "My Build/Farm.x86_64"], {
      cwd: project,
      env,
    });
    expect([stdout, readdirSync(env.XDG_CONFIG_HOME)]).toEqual([
      expect.stringContaining("Passed: save-load (player"),
      [],
    ]);
  },
);
