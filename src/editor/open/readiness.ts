import { isAbsolute } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { projectPath } from "../../project/files.js";
import type { CompileError, Readiness } from "../../protocol/editor.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { plural, someOf } from "../../shared/wording.js";
import type { EditorOptions } from "../editor.js";
import { type EditorLink, POLL_MS } from "./link.js";
import type { Phase } from "./phase.js";

/** Refuses what would stop a run, has the Editor import what changed on disk, and waits until that code is loaded. */
export async function refresh(link: EditorLink, { project, onProgress }: EditorOptions): Promise<Readiness> {
  const takeOver = link.phase("end a run that has lost its client", "takeOver");
  // This comes first because its deadline is short: a dialog should not be given as long as an import.
  for (let isFirst = true; ; isFirst = false) {
    const answer = link.phase("answer", "answer");
    await link.status(answer);
    const readiness = await link.call("inspect", {}, answer);
    if (readiness.unattended && !takeOver.isOver) {
      if (isFirst) onProgress(`Waiting for the Editor to end run ${readiness.activeRunId}`);
      await delay(POLL_MS);
      continue;
    }
    // The errors may have been fixed since.
    if (readiness.state !== "compile-failed") refuseObstacle(readiness, project.root);
    break;
  }
  const compile = link.phase("import and compile", "compile");
  await link.status(compile);
  refuseObstacle(await link.call("refresh", {}, compile), project.root);
  return untilReady(link, compile, project.root, () => link.call("inspect", {}, compile));
}

export async function untilReady(
  link: EditorLink,
  phase: Phase,
  root: string,
  ask: () => Promise<Readiness>,
): Promise<Readiness> {
  for (;;) {
    const readiness = await ask();
    refuseObstacle(readiness, root);
    if (readiness.state === "ready") return readiness;
    await link.check(phase);
    await delay(POLL_MS);
  }
}

export function refuseObstacle({ state, names, errors, activeRunId, unattended }: Readiness, root: string): void {
  const refusal = (code: string, message: string, hint: string) =>
    new PlayproofError("broken", { code, message, hint });
  switch (state) {
    case "playing":
      throw refusal(
        "editor-playing",
        "The Editor is in Play Mode, which Playproof never interrupts.",
        "Stop Play Mode and run again.",
      );
    case "dirty-scenes":
      throw refusal(
        "dirty-scenes",
        `Cannot run tests: ${names.length} open scene(s) have unsaved changes: ${someOf(names, 50)}.`,
        "Save or discard those changes in the Editor, and run again.",
      );
    case "busy":
      throw refusal(
        "editor-busy",
        `Cannot run tests: another test run is already in progress. ${activeRunId ? `Its run id is ${activeRunId}.` : "It was started in the Editor."}`,
        unattended
          ? "It has lost its client, and stops as soon as the test framework lets it. Run again then."
          : "Wait for it to end, or cancel it where it was started: tests-result knows only the runs of tools. If no test is running, restart the Editor.",
      );
    case "unsupported":
      throw refusal(
        "editor-unsupported",
        `This version of Unity's test framework does not tell whether tests are running. It lacks ${someOf(names)}.`,
        "Close the Editor so that batch mode is used, and update Playproof.",
      );
    case "compile-failed": {
      const problems = new Map(errors.map((error) => [error.message, compileProblem(error, root)]));
      const [first = UNEXPLAINED, ...rest] = problems.values();
      throw new PlayproofError("compile-error", first, ...rest);
    }
  }
}

export function describeSources({ names }: Readiness): string {
  return names.length > 0
    ? `The Editor compiled ${plural(names.length, "assembly", "assemblies")} from the scripts on disk: ${someOf(names)}`
    : "The Editor's code is up to date with the scripts on disk";
}

const UNEXPLAINED: Problem = {
  code: "editor-compile-error",
  message: "The Editor cannot compile the project, and gave no compiler message.",
  hint: "Look at the Editor's console. A broken assembly definition or package is the usual cause.",
};

/** Unity's text repeats the place: `Assets/A.cs(3,5): error CS0103: …`. */
function compileProblem({ message, file, line, column }: CompileError, root: string): Problem {
  const [, code = UNEXPLAINED.code, text = message] = /(?:^|: )error ([A-Za-z]+\d+): (.*)$/s.exec(message) ?? [];
  const path = isAbsolute(file) ? projectPath(root, file) : file.replaceAll("\\", "/");
  return {
    code,
    message: text.trim(),
    file: path || undefined,
    line: line > 0 ? line : undefined,
    column: column > 0 ? column : undefined,
  };
}
