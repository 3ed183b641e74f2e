import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Survey } from "../project/survey.js";
import { lineNumberAt } from "../shared/wording.js";
import type { Assembly } from "./code/model.js";

/** Where an asmdef has a key, or a value in that key's list. Line 1 if it has neither. */
export function placeInAsmdef(
  { files }: Survey,
  { assembly, file = "" }: Assembly,
  key: string,
  value?: string,
): { file: string; line: number } {
  const text = files.text(assembly.definitionFile ?? "") ?? "";
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, [key]);
  const { offset = 0 } = node?.children?.find((each) => each.value === value) ?? node ?? {};
  return { file, line: lineNumberAt(text, offset) };
}
