import type { Editor, EditorOptions } from "../editor.js";

/** The Editor that has the project open and serves Playproof's package, if there is one. */
export async function findOpenEditor(_options: EditorOptions): Promise<Editor | undefined> {
  return undefined;
}
