import { z } from "zod";
import { usageError } from "../shared/failure.js";
import { nearest } from "../shared/nearest.js";
import { PlayproofError } from "../shared/problem.js";
import { auditTool } from "./audit-tool.js";
import { doctor } from "./doctor.js";
import { gameTools } from "./game/tools.js";
import type { CallContext, Operation } from "./operation.js";
import { parity } from "./parity.js";
import { processingOutput } from "./runs/run-reply.js";
import { callAsRun } from "./runs/runs.js";
import { smoke } from "./smoke.js";
import { testsResult } from "./tests-result.js";
import { testsRun } from "./tests-run.js";

/** The operations that can be called by name with JSON arguments. */
const tools: Operation[] = [
  testsRun,
  testsResult((name) => tools.find((each) => each.name === name)),
  parity,
  ...gameTools,
  smoke,
  auditTool,
  { ...doctor, immediate: true, annotations: { readOnlyHint: true } },
];

export async function callTool(name: string, input: unknown, context: CallContext): Promise<unknown> {
  const tool = toolNamed(name);
  const parsed = tool.input.safeParse(canonicalArguments(tool.input, input));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `Argument "${path.join(".")}": ${message}.`);
    throw usageError(faults.join(" "), "Correct it and call again.");
  }
  return tool.immediate ? tool.handler(parsed.data, context) : callAsRun(tool, parsed.data, context);
}

export function toolNamed(name: string): Operation {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  const names = tools.map((each) => each.name);
  const hint = suggestion(name, names, "tools");
  throw new PlayproofError("usage", { code: "unknown-tool", message: `Unknown tool "${name}".`, hint });
}

export function listTools() {
  return tools.map(({ name, title, description, input, output, immediate, annotations, imageOf }) => ({
    name,
    title,
    description,
    inputSchema: jsonSchema(input, "input"),
    // A client that is promised structured content refuses a reply that is only an image.
    outputSchema: imageOf ? undefined : jsonSchema(immediate ? output : z.union([output, processingOutput]), "output"),
    annotations: { readOnlyHint: false, openWorldHint: false, ...annotations },
  }));
}

/** Without what an agent would pay for in every conversation and learn nothing from. A reply may gain fields. */
function jsonSchema(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _, ...body } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema: node }) {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (io === "output") delete node.additionalProperties;
    },
  });
  return { ...(body as object), type: "object" as const };
}

/** Names and enum values may come in any case, and null or an empty string means unset. */
function canonicalArguments(schema: z.ZodObject, input: unknown): Record<string, unknown> {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw usageError("The arguments must be a JSON object.", 'For example: {"testClass": "LoanTests"}');
  }
  const names = Object.keys(schema.shape);
  const canonical: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    const name = inAnyCase(key, names);
    if (!name) throw usageError(`Unknown argument "${key}".`, suggestion(key, names, "arguments"));
    if (value === null || value === "") continue;
    if (name in canonical) throw usageError(`Argument "${name}" is given twice.`, "Names are case-insensitive.");
    canonical[name] = (typeof value === "string" && inAnyCase(value, enumValues(schema.shape[name]))) || value;
  }
  return canonical;
}

function enumValues(schema: unknown): string[] {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) return enumValues(schema.unwrap());
  return schema instanceof z.ZodEnum ? schema.options.map(String) : [];
}

function inAnyCase(typed: string, names: string[]): string | undefined {
  return names.find((name) => name.toLowerCase() === typed.toLowerCase());
}

function suggestion(typed: string, names: string[], noun: string): string {
  const close = nearest(typed, names);
  if (names.length === 0) return `There are no ${noun}.`;
  return close ? `Did you mean "${close}"?` : `The ${noun} are: ${names.join(", ")}.`;
}
