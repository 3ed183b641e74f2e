import { cpSync, existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { git, init, read, snapshot } from "./helpers.js";

const place = "Packages/com.playproof.unity";
const shipped = snapshot(join(checkout, "unity"));
const description = JSON.parse(read(checkout, "unity/package.json"));
const run = (project, ...args) => init(project, ["--client", "none", ...args]);

function projectWithCopy(changes, folder = place) {
  const project = makeProject({});
  cpSync(join(checkout, "unity"), join(project, folder), { recursive: true });
  writeFiles(join(project, folder), changes);
  return project;
}

test("it is embedded whole, .meta files included, and nothing else changes", async () => {
  const project = makeProject({});
  const before = snapshot(project);
  expect((await run(project, "--dry-run")).stdout).toMatch(/would add +Packages\/com\.playproof\.unity/);
  await run(project, "--no-package");
  expect(snapshot(project)).toEqual(before);

  await run(project);
  expect(snapshot(join(project, place))).toEqual(shipped);
  expect(shipped).toHaveProperty(["package.json.meta"]);
  expect((await run(project, "--update-package")).stdout).toMatch(/present +Packages/);
  renameSync(join(project, place), join(makeFolder(), "moved"));
  expect(snapshot(project)).toEqual(before);
});

test.each([
  [
    "the manifest names it",
    () => makeProject({ "Packages/manifest.json": { dependencies: { [description.name]: "file:../../elsewhere" } } }),
    "the manifest already brings it",
  ],
  ["the project's Unity is too old", () => makeProject({}, { unity: "2021.3.45f1" }), "needs Unity 2022.3 or later"],
  ["the project is a bare package", () => makeFolder({ "package.json": { name: "com.a.b" } }), "a bare package has no"],
])("it is left out when %s", async (_, make, reason) => {
  const project = make();
  const before = snapshot(project);
  const { stdout, exitCode } = await run(project, "--update-package");
  expect(stdout).toContain(reason);
  expect(exitCode).toBe(0);
  expect(snapshot(project)).toEqual(before);
});

test("a broken manifest stops everything", async () => {
  const project = makeProject({ "Packages/manifest.json": '{\n"dependencies": {},\n}' });
  const before = snapshot(project);
  const { stderr, exitCode } = await init(project);
  expect(stderr).toContain("Packages/manifest.json:3");
  expect(exitCode).toBe(2);
  expect(snapshot(project)).toEqual(before);
});

test.each([
  ["an older copy", place, { "package.json": { ...description, version: "0.0.1" } }, "from Playproof 0.0.1"],
  ["an edited copy in a renamed folder", "Packages/Playproof", { "Editor/Mine.cs": "// mine" }, "in Editor/Mine.cs"],
])("%s is kept until --update-package, which loses nothing", async (_, folder, changes, message) => {
  const project = projectWithCopy(changes, folder);
  const before = snapshot(project);
  const old = snapshot(join(project, folder));
  const { stdout } = await run(project);
  expect(stdout).toContain(message);
  expect(stdout).toContain("playproof init --update-package");
  expect((await run(project, "--update-package", "--dry-run")).stdout).toContain("would update");
  expect(snapshot(project)).toEqual(before);

  const updated = await run(project, "--update-package");
  expect(snapshot(join(project, folder))).toEqual(shipped);
  expect(snapshot(join(project, /goes to (\S+)/.exec(updated.stdout)[1]))).toEqual(old);
  expect(readdirSync(join(project, "Packages"))).toHaveLength(2);
});

test("an update that cannot keep the old copy leaves it in place", async () => {
  const project = projectWithCopy({ "Editor/Mine.cs": "// mine" });
  writeFiles(project, { Library: "a file" });
  const before = snapshot(project);
  const { stderr, exitCode } = await run(project, "--update-package");
  expect(stderr).toContain("Nothing was changed.");
  expect(exitCode).toBe(6);
  expect(snapshot(project)).toEqual(before);
});

test("a teammate's older Playproof does not take a newer package back", async () => {
  const project = projectWithCopy({ "package.json": { ...description, version: "99.0.0" } });
  expect((await run(project, "--update-package")).stdout).toMatch(/from Playproof 99\.0\.0.*Update Playproof/s);
  expect(existsSync(join(project, "Library"))).toBe(false);
});

test("a rule that hides part of it from git is reported", async () => {
  const project = makeProject({ "Packages/.gitignore": "*.meta\n" });
  await git(project, "init");
  expect((await run(project)).stdout).toMatch(/Git ignores \d+ files of this, by the rule \*\.meta/);
});
