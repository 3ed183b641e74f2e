import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { renderGitHub } from "../report/github.js";
import { renderJson } from "../report/json.js";
import { renderJUnit } from "../report/junit.js";
import { renderNUnit } from "../report/nunit.js";
import { showProgress } from "../report/progress.js";
import { renderProblems, renderTerminal } from "../report/terminal.js";
import { fileProblem, toFailure } from "../shared/failure.js";
import type { Problem } from "../shared/problem.js";
import { exitCodes, isError, type RunEvent, type TestReport } from "../shared/report.js";

/** The standard streams, as reporters see them. */
export interface Console {
  /** Whether standard output can redraw a line. */
  live: boolean;
  useColor: boolean;
  /** Resolves to the problem if the text could not be written. */
  print(text: string): Promise<Problem | undefined>;
  printError(text: string): Promise<unknown>;
}

const formats = {
  terminal: renderTerminal,
  json: renderJson,
  junit: renderJUnit,
  nunit: renderNUnit,
  github: (report) => renderGitHub(report, process.env.GITHUB_WORKSPACE || process.cwd()),
} satisfies Record<string, (report: TestReport, useColor: boolean) => string>;

type Format = keyof typeof formats;

/** The reporters that `--reporter <name>[=<file>]` asks for. Those that are valid work even when others are not. */
export class Reporters {
  /** What is wrong with the request. A run must not start unless this is empty. */
  readonly refusals: Problem[] = [];
  readonly onEvent?: (event: RunEvent) => void;
  private readonly files = new Map<string, Format>();
  private onStdout?: Format;

  constructor(
    requests: string[],
    private readonly console: Console,
    private readonly options: { list: boolean },
  ) {
    for (const request of new Set(requests)) this.add(request);
    this.onStdout ??= "terminal";
    if (this.onStdout === "terminal") this.onEvent = showProgress({ write: console.print }, console.live).onEvent;
  }

  /** Writes every report and returns the exit code. If one cannot be written, the others say so. */
  async finish(original: TestReport): Promise<number> {
    let report = original;
    const lost = this.writeFiles(report);
    if (lost.length > 0) {
      report = broken(report, lost);
      this.writeFiles(report);
    }
    const isUsage = report.exitCode === exitCodes.usage;
    const format = this.onStdout ?? "terminal";
    if (format !== "terminal" || !isUsage) {
      const unprinted = await this.console.print(formats[format](report, this.console.useColor));
      if (unprinted) {
        lost.push(unprinted);
        report = broken(report, [unprinted]);
        this.writeFiles(report);
      }
    }
    const complaints = isUsage ? report.problems.filter(isError) : lost;
    if (complaints.length > 0) await this.console.printError(renderProblems(complaints));
    return report.exitCode;
  }

  private add(request: string): void {
    const [name = "", file] = request.split(/=(.*)/s);
    if (!isFormat(name)) {
      this.refuse(`There is no reporter "${name}".`, `The reporters are: ${Object.keys(formats).join(", ")}.`);
      return;
    }
    if (this.options.list && name !== "terminal" && name !== "json") {
      this.refuse(`The ${name} reporter shows results, and --list has none.`, "List with terminal or json.");
    }
    if (file) this.claim(resolve(file), name);
    else if (file === "") this.refuse(`--reporter ${request} names no file.`, `Write ${name}=<file>, or drop the =.`);
    else if (!this.onStdout) this.onStdout = name;
    else this.refuse(`${this.onStdout} and ${name} cannot share standard output.`, `Give one a file: ${name}=<file>.`);
  }

  /** Empties the file at once, so that an earlier run's report cannot outlive a run that is killed. */
  private claim(path: string, format: Format): void {
    if (this.files.has(path)) {
      this.refuse(`Two reporters write to ${path}.`, "Give each its own file.");
      return;
    }
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, "");
      this.files.set(path, format);
    } catch (error) {
      this.refusals.push(fileProblem("write", path, error));
    }
  }

  private writeFiles(report: TestReport): Problem[] {
    const problems: Problem[] = [];
    for (const [path, format] of this.files) {
      let text: string | undefined;
      try {
        text = formats[format](report, false);
        writeFileSync(path, text);
      } catch (error) {
        problems.push(...(text === undefined ? toFailure(error).problems : [fileProblem("write", path, error)]));
        this.files.delete(path);
      }
    }
    return problems;
  }

  private refuse(message: string, hint: string): void {
    this.refusals.push({ code: "usage", message, hint });
  }
}

function isFormat(name: string): name is Format {
  return Object.hasOwn(formats, name);
}

function broken(report: TestReport, problems: Problem[]): TestReport {
  return { ...report, outcome: "broken", exitCode: exitCodes.broken, problems: [...report.problems, ...problems] };
}
