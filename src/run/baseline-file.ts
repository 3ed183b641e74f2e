import { randomUUID } from "node:crypto";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { errorCode, fileProblem, messageOf } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";

export const baselineFile = "playproof-baseline.json";

// Loose, so that an update keeps fields that a later release added.
const baselineSchema = z.looseObject({
  version: z.literal(1),
  /** Assembly to full test names. A name is repeated for each test that has it. */
  needsEditor: z.record(z.string(), z.array(z.string())),
  unresolved: z.array(z.string()),
  /** Tests that are never run headless, in the form of `needsEditor`. */
  pinned: z.record(z.string(), z.array(z.string())).optional(),
});

export type Baseline = z.infer<typeof baselineSchema>;

/** Nothing if there is no baseline, or if it is damaged and about to be replaced whole. */
export async function readBaseline(root: string, options: { replacing: boolean }): Promise<Baseline | undefined> {
  const path = join(root, baselineFile);
  const bytes = await readFile(path).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw new PlayproofError("usage", fileProblem("read", path, error));
  });
  if (!bytes) return undefined;
  const parsed = parse(new TextDecoder().decode(bytes));
  if (typeof parsed !== "string") return parsed;
  if (options.replacing) return undefined;
  throw new PlayproofError("usage", {
    code: "baseline-invalid",
    message: `The baseline cannot be read: ${parsed}.`,
    file: baselineFile,
    hint: "Repair it as UTF-8 JSON, or write it anew with --update-baseline and no filter.",
  });
}

/** Replaces the file in one step, so that a full disk cannot damage the old baseline. */
export async function writeBaseline(root: string, baseline: Baseline): Promise<void> {
  const path = join(root, baselineFile);
  const draft = join(root, `.${baselineFile}.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, `${JSON.stringify(baseline, null, 2)}\n`);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw new PlayproofError("broken", fileProblem("write", path, error));
  }
}

/** The baseline, or what is wrong with it. */
function parse(text: string): Baseline | string {
  if (/^<{7} /m.test(text)) return "it holds an unresolved merge conflict";
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return messageOf(error);
  }
  if (typeof json?.version === "number" && json.version > 1) {
    throw new PlayproofError("usage", {
      code: "baseline-too-new",
      message: `The baseline has version ${json.version}, and this Playproof reads version 1.`,
      file: baselineFile,
      hint: "Update Playproof.",
    });
  }
  const result = baselineSchema.safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return `${issue?.path.join(".") || "top level"}: ${issue?.message}`;
}
