import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { compileAhead } from "../support/compile-ahead.js";
import { checkout, copyExample, exampleSummary } from "../support/example.js";
import { makeFolder } from "../support/project.js";
import { everyClient, git, init, machine, runThroughEntry } from "./helpers.js";

const { total, passed, needsEditor } = exampleSummary;
const summary = { TotalTests: total, PassedTests: passed, FailedTests: 0, NeedsEditorTests: needsEditor };
let clone;
let project;

// One clone, so that the example is compiled once. Git gives it the line ends that it would on Windows.
beforeAll(async () => {
  const origin = makeFolder({ "package.json": { devDependencies: { playproof: "file:playproof.tgz" } } });
  const game = join(origin, "My Gäme");
  cpSync(copyExample({ withPackage: false }), game, { recursive: true });
  // Before there is a repository, the project stands alone and gets the entries for a global install.
  await init(game, everyClient);
  await git(origin, "init");
  await init(game, [...everyClient, "--root", ".."]);
  await git(origin, "add", ".");
  await git(origin, "commit", "--message", "Set up");

  clone = makeFolder();
  project = join(clone, "My Gäme");
  await git(clone, "clone", "--config", "core.autocrlf=true", origin, ".");
  mkdirSync(join(clone, "node_modules"));
  symlinkSync(checkout, join(clone, "node_modules/playproof"), "junction");
  await compileAhead(project);
});

test("in a teammate's clone, init finds everything present", async () => {
  const { stdout } = await init(clone, ["My Gäme", "--root", "."]);
  expect(stdout).toMatch(/present +My Gäme\/Packages\/com\.playproof\.unity/);
  expect(stdout).not.toMatch(/added|kept|warning/);
});

test("a global install's entry runs the tests from a folder inside the project", async () => {
  const result = await runThroughEntry(project, "claude", { cwd: join(project, "Assets") });
  expect(result.Summary).toMatchObject(summary);
  // Names from Playproof's own package would be new to the project's baseline, and fail its next run.
  expect(readFileSync(resolve(project, result.ReportPath), "utf8")).not.toContain("com.playproof.unity/");
});

test.each(["codex", "cursor"])(
  "a dev dependency's entry for %s runs the tests of a project in a sub-folder",
  async (client) => {
    const env = machine();
    const result = await runThroughEntry(clone, client, { env, cwd: client === "cursor" ? env.HOME : clone });
    expect(result.Summary).toMatchObject(summary);
  },
);
