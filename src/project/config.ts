import { join } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { z } from "zod";
import { nearest } from "../shared/nearest.js";
import { orUndefined } from "../shared/or-undefined.js";
import type { PlayproofError } from "../shared/problem.js";
import { lineNumberAt } from "../shared/wording.js";
import { inAnyCase, ProjectFiles } from "./files.js";

export const configFile = "playproof.json";
const VERSION = 1;
const SECTIONS = ["game", "smoke", "audit"] as const;

/** One section of a game's playproof.json, which may have comments. With no file, the schema's defaults apply. */
export function readConfig<Schema extends z.ZodType>(
  root: string,
  section: (typeof SECTIONS)[number],
  schema: Schema,
): z.output<Schema> {
  const files = new ProjectFiles(root);
  const path = inAnyCase(join(root, configFile));
  const text = files.mergedText(path) ?? "{}";
  const fault = (
    message: string,
    offset = 0,
    hint = "docs/game.md, docs/smoke.md and docs/audit.md describe each setting.",
  ): PlayproofError =>
    files.unusable(path, { code: "config-invalid", message, line: lineNumberAt(text, offset), hint });

  const errors: ParseError[] = [];
  // The parser recurses, so absurd nesting overflows the stack.
  const tree = orUndefined(() => parseTree(text, errors, { allowTrailingComma: true }));
  if (errors[0])
    throw fault(
      `This file is not valid JSON: ${printParseErrorCode(errors[0].error)}.`,
      errors[0].offset,
      "Correct it.",
    );
  if (tree?.type !== "object") throw fault("This file does not hold a JSON object of ordinary depth.");
  const repeated = repeatedKey(tree);
  if (repeated) throw fault(`"${repeated.value}" is given twice.`, repeated.offset, "Keep one.");
  const value = getNodeValue(tree);
  if (value.version > VERSION) {
    throw fault(
      `It has version ${value.version}, and this Playproof reads version ${VERSION}.`,
      0,
      "Update Playproof.",
    );
  }

  const others = Object.fromEntries(SECTIONS.map((name) => [name, z.unknown().optional()]));
  const whole = z.strictObject({ version: z.literal(VERSION).default(VERSION), ...others, [section]: schema });
  const parsed = whole.safeParse({ [section]: {}, ...value });
  if (parsed.success) return (parsed.data as Record<string, unknown>)[section] as z.output<Schema>;

  const issue = likeliest(parsed.error.issues);
  const unknown = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
  const place = [...issue.path, ...(unknown === undefined ? [] : [unknown])] as (string | number)[];
  const offset = (findNodeAtLocation(tree, place) ?? findNodeAtLocation(tree, place.slice(0, -1)))?.offset;
  if (unknown === undefined) throw fault(`${z.core.toDotPath(place)}: ${issue.message}.`, offset);
  const names = settingsOf(whole);
  if (issue.path.length === 0 && names.includes(unknown)) {
    throw fault(`${unknown} is not a setting here.`, offset, `Move it into "${section}".`);
  }
  const meant = nearest(
    unknown,
    names.filter((name) => name !== unknown),
  );
  throw fault(`${z.core.toDotPath(place)} is not a setting.`, offset, meant && `Did you mean "${meant}"?`);
}

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<string>();
  const keys = type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  return keys.find(({ value }) => seen.has(value) || !seen.add(value)) ?? children.map(repeatedKey).find(Boolean);
}

/** A mistyped name explains a missing one. Of a union's branches, the one with the fewest faults was meant. */
function likeliest(issues: z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]) as z.core.$ZodIssue;
  if (issue.code !== "invalid_union") return issue;
  const isOfThatType = (branch: z.core.$ZodIssue[]) =>
    branch.some(({ code, path }) => code !== "invalid_type" || path.length > 0);
  const [branch] = issue.errors.filter(isOfThatType).sort((a, b) => a.length - b.length);
  if (!branch) return issue;
  const inner = likeliest(branch);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

function settingsOf(schema: z.ZodType): string[] {
  const names: string[] = [];
  z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => names.push(...Object.keys(jsonSchema.properties ?? {})),
  });
  return names;
}
