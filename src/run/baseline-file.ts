import { randomUUID } from "node:crypto";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { errorCode, fileProblem, messageOf } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";

export const baselineFile = "playproof-baseline.json";

/** The audit's findings: rule, then file, then a subject for each finding. */
const findingsSchema = z.record(z.string(), z.record(z.string(), z.array(z.string())));

// Loose, so that an update keeps fields that a later release added.
const baselineSchema = z.looseObject({
  version: z.literal(1),
  /** Assembly to full test names. A name is repeated for each test that has it. */
  needsEditor: z.record(z.string(), z.array(z.string())),
  unresolved: z.array(z.string()),
  /** Tests that are never run headless, in the form of `needsEditor`. */
  pinned: z.record(z.string(), z.array(z.string())).optional(),
  findings: findingsSchema.optional(),
});

/** What an audit writes where the tests have no baseline. An empty one would fail each test that needs the Editor. */
const findingsAloneSchema = z.looseObject({ version: z.literal(1), findings: findingsSchema });

export type Baseline = z.infer<typeof baselineSchema>;
export type KnownFindings = z.infer<typeof findingsSchema>;
type BaselineFile = Baseline | z.infer<typeof findingsAloneSchema>;

/** Nothing if the tests have no baseline, or if it is damaged and about to be replaced whole. */
export async function readBaseline(root: string, options: { replacing: boolean }): Promise<Baseline | undefined> {
  const stored = await readStored(root, options);
  return stored?.needsEditor ? (stored as Baseline) : undefined;
}

export async function readKnownFindings(root: string): Promise<KnownFindings | undefined> {
  return (await readStored(root, { replacing: false }))?.findings;
}

async function readStored(root: string, options: { replacing: boolean }): Promise<BaselineFile | undefined> {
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
    hint: "Repair it as UTF-8 JSON, or write it anew with playproof test --update-baseline and no filter.",
  });
}

/** Writes the tests' part or the audit's, and keeps the other. It takes one step, so a full disk damages nothing. */
export async function writeBaseline(root: string, part: BaselineFile): Promise<void> {
  const baseline = { ...(await readStored(root, { replacing: true })), ...part };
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
function parse(text: string): BaselineFile | string {
  if (/^<{7} /m.test(text)) return "it holds an unresolved merge conflict";
  let json: Record<string, unknown> | null;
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
  const hasFindingsAlone = json?.findings && !json.needsEditor && !json.unresolved && !json.pinned;
  const result = (hasFindingsAlone ? findingsAloneSchema : baselineSchema).safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return `${issue?.path.join(".") || "top level"}: ${issue?.message}`;
}
