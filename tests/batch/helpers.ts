import { batchEditor } from "../../src/editor/batch/batch-editor.js";
import { makeProject } from "../support/project.js";

/** As much of the project model as batch mode reads. */
export function modelOf(root = makeProject({}), overrides = {}) {
  return { root, kind: "project", unityVersion: { text: "6000.0.40f1" }, assemblies: [], ...overrides };
}

export function startEditor(unity, { project = modelOf(), ...options } = {}) {
  const progress = [];
  const onProgress = (text) => progress.push(text);
  const all = { project, runId: "run", signal: new AbortController().signal, onProgress, ...options };
  return { editor: batchEditor(unity.executable, all), project, progress };
}

/** One job from `prepare` to `close`. A failure is returned as `error`, beside the events that came before it. */
export async function runBatch(unity, { job = {}, ...options } = {}) {
  const { editor, project, progress } = startEditor(unity, options);
  const events = [];
  let error;
  try {
    await editor.prepare();
    for await (const event of editor.run({ mode: "edit", runsExplicit: false, ...job })) events.push(event);
  } catch (thrown) {
    error = thrown;
  }
  const closed = await editor.close();
  const problems = events.flatMap(({ problem }) => problem ?? []);
  return { events, error, closed, progress, problems, verdicts: verdictsOf(events), root: project.root };
}

export function verdictsOf(events) {
  return events.flatMap(({ result }) => (result ? `${result.name}: ${result.verdict.status}` : []));
}
