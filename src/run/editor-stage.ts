import { type Absence, connectEditor } from "../editor/connect.js";
import type { Editor } from "../editor/editor.js";
import { watchForLeftovers } from "../editor/leftovers.js";
import { type ProtectedSaves, protectSaves, warnOfPendingSaves } from "../editor/saves/protect.js";
import { placeOf } from "../editor/stack-trace.js";
import type { UnityProject } from "../project/model.js";
import { whyPlayModeHangs } from "../project/vrchat/hangs.js";
import { findWorldsSdk } from "../project/vrchat/sdk.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import type { TestCase, TestMode } from "../shared/results.js";
import { plural, someOf } from "../shared/wording.js";
import { EditorMerge } from "./editor-merge.js";
import { jobFor } from "./editor-targets.js";
import { noteEditorVerdicts } from "./history.js";
import type { RunRecord } from "./record.js";
import type { Handover, StartedRequest } from "./request.js";
import { remainingTests } from "./route.js";
import { isInMode, type Selection } from "./select.js";

/** The tests of one mode, which is all that Unity runs at a time. */
interface Share {
  mode: TestMode;
  wanted: TestCase[];
  known: TestCase[];
}

type Listed = Pick<Handover, "discovered" | "isLeftToUnity" | "basis">;

/** Sends the tests that have no verdict yet to the Editor. Resolves to the reason if they stay without one for want of it. */
export async function runEditorStage(
  project: UnityProject,
  listed: Listed,
  request: StartedRequest,
  record: RunRecord,
): Promise<Absence | undefined> {
  const shares = sharesOf(listed, request.selection, record);
  const sdk = shares.some(({ mode }) => mode === "play") ? findWorldsSdk(project.root) : undefined;
  const hang = sdk && whyPlayModeHangs(project, sdk);
  const absence = await runShares(
    project,
    listed,
    hang ? shares.filter(({ mode }) => mode !== "play") : shares,
    request,
    record,
  );
  if (hang) throw new PlayproofError("broken", hang);
  return absence;
}

async function runShares(
  project: UnityProject,
  listed: Listed,
  shares: Share[],
  { selection, editor: request, signal }: StartedRequest,
  record: RunRecord,
): Promise<Absence | undefined> {
  const { runId, phaseTimeoutMs, allowUnprotectedSaves: allowUnprotected } = request;
  const onProgress = (text: string) => record.emit({ type: "progress", text });
  const options = { project, runId, phaseTimeoutMs, signal, onProgress };
  const editor = shares.length > 0 ? await connectEditor(options, request) : undefined;
  if (!editor || !("run" in editor)) {
    record.addProblems(await warnOfPendingSaves(project));
    return editor;
  }

  record.facts.editor = { kind: editor.kind };
  const findLeftovers = watchForLeftovers(project.root);
  let isCutShort = true;
  let saves: ProtectedSaves | undefined;
  try {
    // First, since a backup taken while the developer plays would later undo their progress.
    await editor.prepare();
    const onProblem = (problem: Problem) => record.addProblems([problem]);
    saves = await protectSaves(project, { ...options, livePrefs: editor.livePrefs, allowUnprotected, onProblem });
    for (const share of shares) await runShare(editor, share, { root: project.root, selection, record, signal });
    isCutShort = false;
  } finally {
    const ending = await editor.close();
    await saves?.restore(ending);
    if (!ending.testsMayStillRun) record.addProblems(findLeftovers());
    if (listed.basis) noteEditorVerdicts(project.root, listed.basis, record, { isCutShort });
  }
  return undefined;
}

function sharesOf({ discovered, isLeftToUnity }: Listed, selection: Selection, record: RunRecord): Share[] {
  const remaining = remainingTests(record.results());
  const modes: TestMode[] = ["edit", "play"];
  const shares = modes.map((mode) => ({
    mode,
    wanted: remaining.filter((test) => test.mode === mode),
    known: discovered.filter((test) => test.mode === mode),
  }));
  return shares.filter(({ mode, wanted }) => (isLeftToUnity ? isInMode(mode, selection) : wanted.length > 0));
}

async function runShare(
  editor: Editor,
  share: Share,
  { root, selection, record, signal }: { root: string; selection: Selection; record: RunRecord; signal: AbortSignal },
): Promise<void> {
  signal.throwIfAborted();
  const merge = new EditorMerge(record, { root, selection, ...share });
  for await (const event of editor.run(jobFor(share.mode, share.wanted, share.known, selection))) {
    // A test that was stopped half-way has no verdict.
    signal.throwIfAborted();
    if (event.type === "version") record.facts.editor = { kind: editor.kind, unityVersion: event.unityVersion };
    else if (event.type === "started") record.emit({ type: "progress", text: `In the Editor: ${event.name}` });
    else if (event.type === "finished") merge.add(event.result);
    else if (event.type === "problem") record.addProblems([event.problem]);
    else {
      const message = `The one-time tear-down of ${event.name} failed in the Editor. ${event.message ?? ""}`.trimEnd();
      record.addProblems([
        { code: "one-time-teardown", message, suite: event.name, ...placeOf(event.stackTrace, root) },
      ]);
    }
  }
  const missed = merge.end();
  if (missed.length > 0) record.addProblems([missedTests(missed)]);
}

function missedTests(tests: TestCase[]): Problem {
  return {
    code: "editor-missed-tests",
    message: `Unity gave no result for ${plural(tests.length, "test")}: ${someOf(tests.map(({ name }) => name))}.`,
    hint: `Look for them in Unity's Test Runner window. It lists a package's tests only if "testables" in Packages/manifest.json names the package, and the active build target may leave code out. If it spells a case differently, select the whole method.`,
  };
}
