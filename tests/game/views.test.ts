import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { connect as connectTo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execaNode } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../servers/servers.js";
import { playproof } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { isRunning, makeLab } from "./lab.js";

const patiently = { timeout: 60_000 };

async function makeShell(options) {
  const [project, home] = [await makeLab(options), makeFolder()];
  const env = { HOME: home, XDG_STATE_HOME: home, LOCALAPPDATA: home };
  const game = async (...args) => {
    const { stdout, stderr, exitCode } = await playproof(["game", ...args], { cwd: project, env });
    return { exitCode, stderr, ...(stdout && JSON.parse(stdout)) };
  };
  const addresses = () =>
    readdirSync(home, { recursive: true })
      .filter((name) => /games.*\.json$/.test(name))
      .map((name) => JSON.parse(readFileSync(join(home, name), "utf8")));
  onTestFinished(() =>
    addresses()
      .filter(({ pid }) => isRunning(pid))
      .map(({ pid }) => process.kill(pid)),
  );
  return { project, env, game, addresses };
}

describe("from a shell", () => {
  test("separate commands drive one game, whose saves outlast a stop", async () => {
    const { project, game, addresses } = await makeShell();
    expect(await game("start")).toMatchObject({
      exitCode: 0,
      Commands: expect.arrayContaining(["buy  # Buys a sheep."]),
    });
    expect(await game("start")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("already running") });
    await game("click", "Play");
    expect(await game("step", "--until", "world.Day == 3")).toMatchObject({ Status: "Ok", Ticks: 3 });
    expect(await game("cmd", "save", "--until", "save_finished")).toEqual({
      ...{ exitCode: 0, stderr: "", Command: "save", CorrelationId: expect.any(String), Status: "Ok" },
      ...{ OutputLines: [], ElapsedMs: expect.any(Number), Frame: expect.any(Number), LastValue: 1 },
    });
    expect(await game("wait", "world.Day > 3", "--timeout", "50")).toMatchObject({
      exitCode: 1,
      Status: "Timeout",
      LastValue: 3,
      FramesAdvanced: expect.any(Number),
    });
    expect(await game("state", "wrld")).toMatchObject({ exitCode: 2, FailReason: expect.stringContaining('"world"') });
    expect(await game("cmd", "log Error oops")).toMatchObject({ Status: "Ok", Errors: ["Error: oops"] });
    expect((await game("logs", "--level", "Error")).Logs).toMatchObject([{ Message: "oops" }]);
    expect((await game("screenshot", "--out", "a.png")).Path).toBe(join(project, "a.png"));

    const [{ Value: pid }, [keeper]] = [await game("state", "pid"), addresses()];
    expect(await game("stop")).toMatchObject({ exitCode: 0, Status: "Ok" });
    await expect.poll(() => [pid, keeper.pid].filter(isRunning), patiently).toEqual([]);
    expect(await game("state", "pid")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("game-not-running"),
    });
    await game("start");
    expect([(await game("cmd", "load")).Status, (await game("state", "world.Day")).Value]).toEqual(["Ok", 3]);
  });

  test("a crashed game can be restarted, a killed keeper takes its game along, and only the token is served", async () => {
    const { game, addresses } = await makeShell();
    await game("start", "--name", "Second");
    expect(await game("cmd", "exit", "--name", "second")).toMatchObject({
      exitCode: 6,
      stderr: expect.stringContaining("game-crash"),
    });
    expect(await game("restart", "--name", "second")).toMatchObject({ Status: "Ok" });
    const [{ Value: pid }, [keeper]] = [await game("state", "pid", "--name", "second"), addresses()];
    for (const token of [undefined, "x".repeat(keeper.token.length)]) {
      expect(
        await text(connectTo(keeper.port, "127.0.0.1").end(JSON.stringify({ token, action: "list", input: {} }))),
      ).toBe("");
    }
    process.kill(keeper.pid, "SIGKILL");
    await expect.poll(() => isRunning(pid), patiently).toBe(false);
    expect(await game("start", "--name", "second")).toMatchObject({ Status: "Ok" });
  });

  test("a start that fails leaves nothing behind", async () => {
    const { game, addresses } = await makeShell({ game: { preconditions: ["counter == 1"] } });
    expect(await game("start")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("counter == 1") });
    expect(addresses()).toEqual([]);
  });
});

test("an agent drives a game over MCP, shares it with a shell, and it ends with the server", async () => {
  const { project, env, game } = await makeShell();
  const mcp = await connect([project], { env });
  expect(await mcp.error("game-state", { key: "pid" })).toContain("game-session");
  expect((await mcp.result("game-session", { action: "start" })).Keys).toContain("world: World  # The farm.");
  expect(await mcp.result("game-cmd", { command: "new 4" })).toMatchObject({ Command: "new 4", Status: "Ok" });
  expect(await game("state", "world.Seed")).toMatchObject({ Key: "world.Seed", Value: 4 });
  expect(await mcp.result("game-wait", { predicate: "game_ready", timeout_ms: 1000 })).toMatchObject({ Status: "Ok" });
  expect((await mcp.result("game-state", { key: "zoo" })).Value.goat.Friend).toEqual({ $ref: ["goat"] });

  const picture = await mcp.call("game-screenshot", {});
  expect([picture.structuredContent, picture.content[0]]).toMatchObject([
    undefined,
    { type: "image", mimeType: "image/png" },
  ]);
  await mcp.call("game-cmd", { command: `log Log ${"é".repeat(3000)} 100` });
  const logs = await mcp.call("game-logs", { limit: 100 });
  expect(Buffer.byteLength(JSON.stringify(logs))).toBeLessThan(30_000);
  expect(JSON.parse(readFileSync(/in (.*)$/.exec(logs.structuredContent.result.Hint)[1], "utf8")).Logs).toHaveLength(
    100,
  );

  expect(await mcp.result("smoke", { check: "save-load" })).toMatchObject({
    Outcome: "passed",
    NotExercised: ["NeverUsed"],
  });
  const { Value: pid } = await mcp.result("game-state", { key: "pid" });
  await mcp.client.close();
  await expect.poll(() => isRunning(pid), patiently).toBe(false);
});

test("the Vitest fixture gives each test a fresh game, unless it is shared, and fails on an error log", async () => {
  const project = await makeLab();
  const header = (options) =>
    `import { expect } from "vitest"; import { scenarios } from "playproof/vitest"; const test = scenarios(${options});`;
  writeFiles(project, {
    "fresh.test.js": `${header("")}
      test("plays", async ({ game, launch }) => { await game.cmd("count 1"); expect(await (await launch()).state("counter")).toBe(0); });
      test("is fresh", async ({ game }) => expect(await game.state("counter")).toBe(0));
      test("fails", async ({ game }) => expect(await game.state("counter")).toBe(5));
      test("logs", async ({ game }) => { await game.cmd("log Error oops"); });`,
    "shared.test.js": `${header("{ shared: true }")}
      test("sets", async ({ game }) => { await game.cmd("count 1"); });
      test("sees", async ({ game }) => expect(await game.state("counter")).toBe(1));
      test("spoils", async ({ game }) => { await game.cmd("log Error oops"); });
      test("starts anew", async ({ game }) => expect(await game.state("counter")).toBe(0));`,
  });
  mkdirSync(join(project, "node_modules"));
  symlinkSync(checkout, join(project, "node_modules/playproof"), "junction");
  symlinkSync(join(checkout, "node_modules/vitest"), join(project, "node_modules/vitest"), "junction");
  const args = ["run", "--reporter=json", "--maxWorkers=1", "--dir", project];
  const { stdout } = await execaNode(join(checkout, "node_modules/vitest/vitest.mjs"), args, {
    cwd: project,
    reject: false,
  });
  const results = JSON.parse(stdout).testResults.flatMap(({ assertionResults }) => assertionResults);
  expect(Object.fromEntries(results.map(({ title, status }) => [title, status]))).toEqual({
    ...{ plays: "passed", "is fresh": "passed", fails: "failed", logs: "failed" },
    ...{ sets: "passed", sees: "passed", spoils: "failed", "starts anew": "passed" },
  });
  const failures = join(project, "Library/Playproof/failures");
  const explained = readdirSync(failures)
    .filter((name) => name !== ".gitignore")
    .map((name) => readFileSync(join(failures, name, "failure.txt"), "utf8"));
  expect(explained.map((each) => /expected \+0 to be 5|oops/.exec(each)?.[0]).sort()).toEqual([
    "expected +0 to be 5",
    "oops",
    "oops",
  ]);
  expect(
    results.filter(({ status }) => status === "failed").map(({ failureMessages }) => failureMessages.join()),
  ).toEqual(Array(3).fill(expect.stringContaining("Evidence: ")));
});
