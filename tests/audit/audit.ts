import { playproof } from "../support/cli.js";
import { compileAhead, inspectAhead } from "../support/compile-ahead.js";

/** Runs `audit`, on a cache that is filled first. `of(rule)` gives that rule's findings as `file:line severity`. */
export async function audit(project, args = ["--static"], options = {}) {
  if (!args.includes("--static")) await compileAhead(project);
  await inspectAhead(project);
  const run = await playproof(["audit", "--reporter", "json", ...args, project], options);
  if (!run.stdout) throw new Error(`No report (exit ${run.exitCode}): ${run.stderr}`);
  const report = JSON.parse(run.stdout);
  const findings = (rule) => report.findings.filter((finding) => finding.rule === rule);
  const of = (rule) =>
    findings(rule)
      .map(({ file, line, severity }) => `${file}:${line} ${severity}`)
      .sort();
  return { exitCode: run.exitCode, stderr: run.stderr, report, findings, of };
}

/** The findings that a project's scripts ask for, with comments such as `// => error nondeterminism`. */
export function marked(files, rule) {
  return Object.entries(files)
    .filter(([file]) => file.endsWith(".cs"))
    .flatMap(([file, text]) =>
      text
        .split("\n")
        .flatMap((line, index) =>
          [...line.matchAll(/=> (error|warning|note) ([a-z-]+)/g)]
            .filter((mark) => mark[2] === rule)
            .map((mark) => `${file}:${index + 1} ${mark[1]}`),
        ),
    )
    .sort();
}

export const editTests = (name, more = {}) => ({
  name,
  includePlatforms: ["Editor"],
  defineConstraints: ["UNITY_INCLUDE_TESTS"],
  autoReferenced: false,
  ...more,
});
