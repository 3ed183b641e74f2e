import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { describeTime } from "../../editor/batch/deadlines.js";
import { findUnity } from "../../editor/batch/find-unity.js";
import { UnityProcess } from "../../editor/batch/unity-process.js";
import type { EditorOptions } from "../../editor/editor.js";
import { findOpenEditor } from "../../editor/open/open-editor.js";
import { checkOpenEditor } from "../../editor/open/self-test.js";
import type { UnityProject } from "../../project/model.js";
import { readProject } from "../../project/read.js";
import { isAtLeast } from "../../project/versions.js";
import { attempt, attemptInTurn, type Check, failed, skipped } from "../../shared/checkup.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { isError, type TestReport } from "../../shared/report.js";
import type { TestStatus } from "../../shared/results.js";
import { plural } from "../../shared/wording.js";
import { test } from "../test.js";
import { makeScratchProject } from "./scratch-project.js";

export interface SelfTestOptions extends Pick<EditorOptions, "signal" | "onProgress" | "phaseTimeoutMs"> {
  unity?: string;
}

type Expected = Record<string, TestStatus>;

const SAVES: Expected = { "SelfTest.Saves.FindsNoneAndLeavesSome": "passed" };
const EDIT_MODE: Expected = {
  "SelfTest.Reloads.SurvivesPlayMode": "passed",
  ...SAVES,
  "SelfTest.Verdicts.Fails": "failed",
  "SelfTest.Verdicts.IsExplicit": "skipped",
  "SelfTest.Verdicts.IsIgnored": "skipped",
  'SelfTest.Verdicts.IsSelectedByName("a;b \\"é\\" (.*)")': "passed",
  "SelfTest.Verdicts.Passes": "passed",
};
const BOTH_MODES: Expected = { ...EDIT_MODE, "SelfTest.Frames.Advance": "passed" };
const OPENING_MS = 10 * 60_000;
const POLL_MS = 250;

/**
 * Tries Playproof on the user's real Unity. Their own project gets only the checks that run no test. Tests are run in
 * a scratch project: in batch mode, and then through the package in an Editor that stays open.
 */
export async function selfTest(project: UnityProject, options: SelfTestOptions): Promise<Check[]> {
  const inOwn = await checkOpenEditor({ ...options, project, runId: randomUUID() });
  const checks = inOwn ?? [skipped("Editor connection", "no Editor has this project open with Playproof's package")];
  const unity = await findUnity(project, options.unity);
  if (typeof unity !== "string") return [...checks, failed("Self-test", [{ code: "editor-needed", ...unity }])];

  const withPackage = isAtLeast(project.unityVersion, 2022, 3);
  const root = await makeScratchProject(project, { withPackage });
  const trial = new Trial(root, unity, options);
  const inScratch = [await attempt("Batch mode", () => trial.run("batch", "edit", EDIT_MODE))];
  if (inScratch[0]?.status === "ok") {
    inScratch.push(...(withPackage ? await trial.throughPackage() : [skipped("Package", "needs Unity 2022.3")]));
  }
  // After a fault, Unity's logs there are the evidence.
  if (inScratch.some(({ status }) => status === "failed") && !options.signal.aborted) {
    inScratch.push(skipped("Clean-up", `the scratch project is kept in ${root}, and the paths above start there`));
  } else {
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return [...checks, ...inScratch];
}

class Trial {
  constructor(
    private readonly root: string,
    private readonly unity: string,
    private readonly options: SelfTestOptions,
  ) {}

  async run(kind: "open" | "batch", mode: "edit" | "all", expected: Expected): Promise<string> {
    const { signal, onProgress, phaseTimeoutMs: editorTimeout } = this.options;
    const selection = expected === SAVES ? { class: ["Saves"] } : { exclude: ["Unselected"] };
    const report = await test(
      { project: this.root, unity: this.unity, editor: true, mode, ...selection, editorTimeout, signal },
      { onEvent: (event) => event.type === "progress" && onProgress(event.text) },
    );
    const [fault, ...more] = report.problems.filter(isError);
    if (fault) throw new PlayproofError("broken", fault, ...more);
    const wrong = [
      ...differences(report, expected),
      ...(report.editor?.kind === kind ? [] : [`The tests did not run in the ${kind} Editor.`]),
      ...(existsSync(join(this.root, "unselected-test-ran")) ? ["A test that was not selected ran."] : []),
    ];
    if (wrong.length > 0) throw new PlayproofError("broken", selfTestFailed(wrong));
    return `${plural(report.summary.total, "test")} ended as expected in Unity ${report.editor?.unityVersion}`;
  }

  async throughPackage(): Promise<Check[]> {
    const project = await readProject(this.root);
    const editorOptions = { ...this.options, project, runId: randomUUID() };
    const editor = new UnityProcess({ executable: this.unity, root: this.root, env: { PLAYPROOF_SERVE: "1" } });
    const steps = {
      Package: () => this.open(editor, editorOptions),
      "Package runs tests": () => this.run("open", "all", BOTH_MODES),
      // Each earlier run left a save and a key, which this one must not find.
      "Saves restored": () => this.run("open", "edit", SAVES).then(() => "after batch mode and after the open Editor"),
    };
    return attemptInTurn(Object.entries(steps)).finally(() => editor.stop());
  }

  private async open(editor: UnityProcess, options: EditorOptions): Promise<string> {
    options.onProgress("Opening the scratch project");
    const limitMs = options.phaseTimeoutMs ?? OPENING_MS;
    const startedAt = performance.now();
    while (!(await findOpenEditor(options))) {
      const isLate = performance.now() - startedAt > limitMs;
      if (editor.hasEnded || isLate) {
        await editor.stop();
        throw editor.failure(isLate ? `The package had not answered after ${describeTime(limitMs)}.` : undefined);
      }
      await delay(POLL_MS, undefined, { signal: options.signal });
    }
    const [fault, ...more] = ((await checkOpenEditor(options)) ?? []).flatMap(({ problems }) => problems);
    if (fault) throw new PlayproofError("broken", fault, ...more);
    return "it compiles, answers and survives a domain reload";
  }
}

function differences({ tests }: TestReport, expected: Expected): string[] {
  const names = new Set([...Object.keys(expected), ...tests.map(({ name }) => name)]);
  return [...names].flatMap((name) => {
    const found = tests.filter((test) => test.name === name);
    const actual = found.map(({ status }) => status).join(" and ") || "absent";
    if (actual === expected[name]) return [];
    return `${name} should be ${expected[name] ?? "absent"}, and is ${actual}. ${found[0]?.message ?? ""}`.trimEnd();
  });
}

function selfTestFailed(faults: string[]): Problem {
  return {
    code: "self-test-failed",
    message: faults.join("\n"),
    hint: "Playproof does not work correctly with this Unity. Use --headless, and please report this output.",
  };
}
