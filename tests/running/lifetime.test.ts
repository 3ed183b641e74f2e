import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { playproof, runHeadless, runUnprepared } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject } from "../support/project.js";
import { scripts } from "./expectations.js";

const project = makeProject(scripts("Lifetime.cs"));
const patiently = { timeout: 150_000, interval: 50 };
const statuses = ({ tests }) => Object.fromEntries(tests.map(({ method, status, label }) => [method, label ?? status]));

it("gives two runs at once, both cold, the right verdicts", async () => {
  const [a, b] = ["a", "b"].map((name) => join(makeFolder(), name));
  const run = (SELF, OTHER) => runUnprepared(project, ["--class", "Concurrent"], { env: { SELF, OTHER } });
  for (const { report } of await Promise.all([run(a, b), run(b, a)])) {
    expect(statuses(report)).toEqual({ Fails: "failed", KeepsItsOwnSaves: "passed" });
    expect(report.problems).toEqual([]);
  }
});

it("stops an endless loop at --timeout and runs the next test", async () => {
  const env = { LOOPING: join(makeFolder(), "looping") };
  const { report, test } = await runHeadless(project, ["--grep", "Endless.(Loop|Next)", "--timeout", "1500"], { env });
  expect(statuses(report)).toEqual({ Loop: "failed", Next: "passed" });
  expect(test("Endless.Loop").message).toContain("Timeout value of 1500 ms was exceeded");
});

describe.skipIf(process.platform === "win32")("a run that is cut off", () => {
  const temporaries = [];
  beforeAll(() => compileAhead(project));
  afterAll(() => {
    for (const folder of temporaries) rmSync(folder, { recursive: true, force: true });
  });

  async function livingProcesses() {
    const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="]);
    const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/));
    const living = rows.filter(([, , state]) => !state.startsWith("Z"));
    return living.map(([pid, parent, , ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(" "),
    }));
  }

  /** Starts the CLI and waits until `isBusy` holds for its descendants. */
  async function start(folder, args, isBusy, moreEnv = {}) {
    const looping = join(makeFolder(), "looping");
    const temporary = mkdtempSync(join(tmpdir(), "cut-"));
    temporaries.push(temporary);
    const env = { LOOPING: looping, TMPDIR: temporary, ...moreEnv };
    const cli = playproof(["test", "--headless", "--reporter", "json", "--class", "Endless", ...args, folder], { env });
    const family = await vi.waitUntil(async () => {
      const isLooping = existsSync(looping);
      const all = await livingProcesses();
      const below = (pid) =>
        all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
      return (
        isBusy({
          isLooping,
          commands: below(cli.pid)
            .map(({ command }) => command)
            .join("\n"),
        }) && below(cli.pid)
      );
    }, patiently);
    const survivors = async () =>
      (await livingProcesses()).filter(({ pid }) => family.some((each) => each.pid === pid));
    return { cli, survivors, temporary };
  }

  const inLoop = ({ isLooping, commands }) => isLooping && /Worker\.dll/.test(commands) && /sleep 600/.test(commands);
  const compiling = ({ commands }) => /Compiler\.dll/.test(commands);

  it("by Ctrl-C in an endless loop keeps its verdicts and leaves nothing", async () => {
    const { cli, survivors, temporary } = await start(project, [], inLoop);
    cli.kill("SIGINT");
    const report = JSON.parse((await cli).stdout);
    expect(report).toMatchObject({ exitCode: 6, problems: [{ code: "interrupted" }] });
    expect(statuses(report)).toEqual({ First: "passed", Loop: "NotRun", Next: "NotRun" });
    await expect.poll(survivors, patiently).toEqual([]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it("by SIGKILL in an endless loop leaves nothing", async () => {
    const { cli, survivors, temporary } = await start(project, [], inLoop);
    cli.kill("SIGKILL");
    await expect.poll(survivors, patiently).toEqual([]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it("by --deadline reports the rest as not run and leaves no process", async () => {
    const { cli, survivors } = await start(project, ["--deadline", "8000"], inLoop, { NAPS: "1" });
    const report = JSON.parse((await cli).stdout);
    expect(report).toMatchObject({ exitCode: 6, problems: [{ code: "deadline" }] });
    expect(statuses(report)).toEqual({ First: "passed", Loop: "NotRun", Next: "NotRun" });
    await expect.poll(survivors, patiently).toEqual([]);
  });

  it.each(["SIGINT", "SIGKILL"])("by %s while compiling leaves no process", async (signal) => {
    // A precompiled Roslyn might be done before the signal.
    const asShipped = { PLAYPROOF_PRECOMPILED: "off" };
    const { cli, survivors } = await start(makeProject(scripts("Lifetime.cs")), [], compiling, asShipped);
    // Long enough for the compiler to connect and take its first request.
    await new Promise((resolve) => setTimeout(resolve, 500));
    cli.kill(signal);
    expect((await cli).exitCode).toBe(signal === "SIGINT" ? 6 : undefined);
    await expect.poll(survivors, patiently).toEqual([]);
  });
});
