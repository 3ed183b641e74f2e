import { cpSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { playproofVersion } from "../../dist/node/shared/version.js";
import { checkout } from "../support/example.js";
import { makeFolder } from "../support/project.js";

const filesOf = (root, extension) =>
  readdirSync(join(root, "dist/bundle/cli"), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(root, "dist/bundle/cli", name));

test.for([
  ["cut short", (file) => truncateSync(file, 100)],
  ["missing", (file) => rmSync(file)],
])("the CLI runs with its bytecode %s", async ([, damage]) => {
  const copy = makeFolder();
  for (const path of ["bin", "package.json", "dist/node/shared", "dist/bundle"]) {
    cpSync(join(checkout, path), join(copy, path), { recursive: true });
  }
  const bytecode = filesOf(copy, ".bin");
  expect(bytecode).not.toEqual([]);
  for (const file of bytecode) damage(file);
  expect((await execaNode(join(copy, "bin/playproof.js"), ["--version"])).stdout).toBe(playproofVersion);
});

test("the bundle has no import(), which a script cannot make", () => {
  const scripts = filesOf(checkout, ".cjs");
  expect(scripts).not.toEqual([]);
  expect(scripts.filter((file) => /(?<![\w.])import\(/.test(readFileSync(file, "utf8")))).toEqual([]);
});
