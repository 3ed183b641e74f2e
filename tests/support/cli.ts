import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { compileAhead } from "./compile-ahead.js";

export const bin = fileURLToPath(new URL("../../bin/playproof.js", import.meta.url));

/** Runs the real CLI. A non-zero exit code is a result, not an error. */
export function playproof(args, options = {}) {
  return execaNode(bin, args, { reject: false, nodeOptions: [], ...options, env: { NO_COLOR: "1", ...options.env } });
}

/** As `runUnprepared`, on a cache that is filled first. */
export async function runHeadless(project, args = [], options = {}) {
  return runUnprepared(await compileAhead(project), args, options);
}

/**
 * Runs `test --headless`, which compiles for itself: for tests of the cache and of the compiler's process.
 * `test(name)` finds the one test whose full name ends so.
 */
export async function runUnprepared(project, args = [], options = {}) {
  const run = await playproof(["test", "--headless", "--reporter", "json", ...args, project], options);
  if (!run.stdout) throw new Error(`No report (exit ${run.exitCode}): ${run.stderr}`);
  const report = JSON.parse(run.stdout);
  const test = (name) => {
    const found = report.tests.filter((each) => each.name === name || each.name.endsWith(`.${name}`));
    if (found.length === 1) return found[0];
    throw new Error(`${found.length} tests are named ${name}. Problems: ${JSON.stringify(report.problems, null, 2)}`);
  };
  return { exitCode: run.exitCode, stderr: run.stderr, report, test };
}
