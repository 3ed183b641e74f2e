import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { afterAll } from "vitest";
import { buildHost } from "../open-editor/build-host.js";
import { makeFolder } from "./project.js";

const STATES = { passed: "Passed", failed: "Failed", skipped: "Skipped:Ignored", inconclusive: "Inconclusive" };
const running = new Set();

/** Ends every stand-in of this test file. It is also done after the last test. */
export const stopOpenEditors = () => Promise.all([...running].map((editor) => editor.kill()));
afterAll(stopOpenEditors);

/**
 * Starts a stand-in for an open Unity Editor on a project: the package's real Core, around a scripted Unity.
 *
 *     const editor = await startOpenEditor(project, { tests: ["Hud.Opens", { name: "Hud.Closes", status: "failed" }] });
 *     await playproof(["test", project]);
 *     (await editor.state()).ran; // the names of the tests whose bodies ran
 *
 * A test is a full name, or has `name` and any of:
 * - `assembly` (Assembly-CSharp-Editor), `mode` (edit), `fixture`, `method`, `categories`, `explicit`, Unity's unique `key`
 * - `status` (passed) or NUnit's `state`, `message`, `stackTrace`, `output`, `logs` (messages)
 * - `writes` ({ absolute path: text }), `deletes` (absolute paths), `clearsPrefs`, `reloads` (how often), `crashes`
 * - `waits` (updates go on) or `blocks` (they do not), until `set({ released: true })`
 * - faults of the runner: `silent` (no callbacks), `notInFinalTree`, `finalState`, `neverFinishes`
 *
 * The scenario, most of which `set` can change later:
 * - `runtime` (dotnet or mono), `env`, `unityVersion`, `oldFramework` (as 1.1.33), `batchMode`, `importWorker`
 * - `tests`; `fixtures` ([{ name, state, message, failsChildren, unnamedFailures }])
 * - `playing`, `paused`, `dirtyScenes`, `userRun`, `blocked`, `unfocused`, `gameStalled`, `missingInternals`
 * - what a refresh finds: `testsOnDisk`, or `compileErrors` ([{ message, file, line, column }]); `failedBeforeLoad`,
 *   `compilesForever`, `skipsReloadAfterCompile`
 * - `reloadsAtEveryStep`, `repeatsCallbacks`, `cutsReplies`, `holdsReload`, `losesSession`, `neverCallsBack`, `runnerError`
 * - `playerPrefs` ([{ key, type, text or bits }]), `playerPrefsFile` (saved as on Linux), `editorPrefsFile`, `clockAheadMs`
 * - for Play Mode, which runs the lab game: `saveFolder`, `keepsDomainOnPlay`
 * - `action`, done once: reload, cancel (as the user) or quit
 */
export async function startOpenEditor(project, { runtime = "dotnet", env, ...scenario } = {}) {
  const editorPrefsFile = scenario.editorPrefsFile ?? join(makeFolder({ "prefs.json": {} }), "prefs.json");
  const child = spawn(runtime, [await buildHost(runtime)], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, DOTNET_EnableDiagnostics: "0", ...env },
  });
  child.stdin.on("error", () => {});
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  const editor = {
    pid: child.pid,
    exited,
    editorPrefsFile,
    editorPrefs: () => JSON.parse(readFileSync(editorPrefsFile, "utf8")),
    /** Changes the scenario, and gives the state. */
    async set(changes) {
      const [tests, testsOnDisk] = [changes.tests, changes.testsOnDisk].map((list) => list?.map(scripted));
      child.stdin.write(`${JSON.stringify({ ...changes, tests, testsOnDisk })}\n`);
      const { value } = await lines.next();
      if (value === undefined) throw new Error("The stand-in Editor has ended.");
      return JSON.parse(value);
    },
    /** `ran`, `jobs` (mode and filters), `running`, `playing`, `held`, `frames`, `reloads`, `refreshes`, `playerPrefs`, `prefSaves`. */
    state: () => editor.set({}),
    async until(holds) {
      while (!holds(await editor.state())) await delay(10);
    },
    /** As a crash. */
    async kill() {
      running.delete(editor);
      child.kill("SIGKILL");
      await exited;
    },
  };
  running.add(editor);
  await editor.set({ ...scenario, project, editorPrefsFile });
  return editor;
}

export function scripted(test) {
  const { status = "passed", ...given } = typeof test === "string" ? { name: test } : test;
  const [, fixture, method] = /^([^(]*)\.([^.(]*)/.exec(given.name) ?? [];
  return { assembly: "Assembly-CSharp-Editor", mode: "edit", fixture, method, state: STATES[status], ...given };
}
