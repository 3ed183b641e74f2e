import type { Problem } from "../shared/problem.js";
import { batchEditor } from "./batch/batch-editor.js";
import { findUnity } from "./batch/find-unity.js";
import { refuseOpenProject } from "./batch/project-lock.js";
import type { Editor, EditorOptions } from "./editor.js";
import { findOpenEditor } from "./open/open-editor.js";

/** Why there is no Editor to use. */
export type Absence = Pick<Problem, "message" | "hint">;

/** The open Editor if there is one, else batch mode, else why neither can be had. */
export async function connectEditor(
  options: EditorOptions,
  batch: { unity?: string; mayStart: boolean },
): Promise<Editor | Absence> {
  if (options.project.kind === "package") {
    return {
      message: "Unity cannot open a bare package.",
      hint: 'Run Playproof on a project that has the package in its "testables".',
    };
  }
  const open = await findOpenEditor(options);
  if (open) return open;
  const executable = await findUnity(options.project, batch.unity);
  if (typeof executable === "string" && batch.mayStart) return batchEditor(executable, options);
  // Neither installing nor starting an Editor would help then.
  await refuseOpenProject(options.project.root);
  if (typeof executable !== "string") return executable;
  return {
    message: "No Editor has the project open with Playproof's package, and none was started.",
    hint: 'Call again with "startEditor": true to run them in batch mode, which can take minutes, or open the project in Unity.',
  };
}
