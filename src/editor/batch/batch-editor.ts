import type { UnityProject } from "../../project/model.js";
import type { Problem } from "../../shared/problem.js";
import type { Editor, EditorOptions } from "../editor.js";

/** The executable that `--unity` names, else that of the project's own version, else why there is none. */
export async function findUnity(
  _project: UnityProject,
  _named?: string,
): Promise<string | Pick<Problem, "message" | "hint">> {
  return { message: "No Unity Editor was found." };
}

export function batchEditor(_executable: string, _options: EditorOptions): Editor {
  throw new Error("No Unity Editor was found.");
}
