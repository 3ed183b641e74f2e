import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, it } from "vitest";
import { bin, runUnprepared } from "../support/cli.js";
import { makeProject, writeFiles } from "../support/project.js";

const rule = (answer) => `public static class Rules { public const int Answer = ${answer}; }`;
let project;
const cache = (name = "") => join(project, "Library/Playproof/cache", name);
const cached = (extension) => readdirSync(cache()).filter((name) => name.endsWith(extension));
const status = async () => (await runUnprepared(project)).test("Checks.Answer").status;

beforeAll(() => {
  project = makeProject({
    "Assets/Rules.cs": rule(42),
    "Assets/Editor/Checks.cs":
      "using NUnit.Framework; public class Checks { [Test] public void Answer() { Assert.AreEqual(42, Rules.Answer); } }",
  });
});

it("gives two cold runs at once the right verdict", async () => {
  expect(await Promise.all([status(), status()])).toEqual(["passed", "passed"]);
  expect(cached(".partial")).toEqual([]);
});

it("compiles nothing when nothing changed", async () => {
  const inodes = () => cached("").map((name) => [name, statSync(cache(name)).ino]);
  const before = inodes();
  expect(await status()).toBe("passed");
  expect(inodes()).toEqual(before);
});

it("sees an edit that keeps the size and the time, in dependants too", async () => {
  const path = join(project, "Assets/Rules.cs");
  const { atime, mtime } = statSync(path);
  writeFileSync(path, rule(41));
  utimesSync(path, atime, mtime);
  expect(await status()).toBe("failed");
  writeFileSync(path, rule(42));
});

it("repairs a damaged cache, and says so", async () => {
  for (const name of cached(".dll")) writeFileSync(cache(name), readFileSync(cache(name)).subarray(0, 100));
  for (const name of cached(".entry").slice(0, 2)) writeFileSync(cache(name), "\0\0\0");
  const run = await runUnprepared(project);
  expect(run.exitCode).toBe(0);
  expect(run.report.problems).toMatchObject([
    { code: "cache-corrupt", severity: "warning", file: expect.stringContaining("Library/Playproof/cache/") },
  ]);
});

it("removes what has not been used for a day when it next grows", async () => {
  writeFiles(project, { "Assets/More.cs": "class More { }" });
  writeFiles(cache(), { "stale.dll": "" });
  utimesSync(cache("stale.dll"), 0, 0);
  expect(await status()).toBe("passed");
  expect(cached(".dll")).not.toContain("stale.dll");
});

// A limit on file size makes writes fail part-way, as a full disk does.
it.skipIf(process.platform === "win32")(
  "names the file when there is no space, and leaves nothing half-written",
  async () => {
    rmSync(cache(), { recursive: true });
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 64; exec "$@"', "sh", process.execPath, bin];
    // .NET would otherwise map its code through a file far larger than the limit.
    const env = { DOTNET_EnableWriteXorExecute: "0" };
    const run = await execa("sh", [...limited, "test", "--headless", "--reporter", "json", project], {
      reject: false,
      env,
    });
    expect(run.exitCode).toBe(6);
    expect(JSON.parse(run.stdout).problems).toMatchObject([
      {
        code: "disk-full",
        file: expect.stringMatching(/^Library\/Playproof\/cache\/.*dll$/),
        hint: expect.stringContaining("Free some space"),
      },
    ]);
    expect(cached("")).toEqual([".gitignore"]);
  },
);
