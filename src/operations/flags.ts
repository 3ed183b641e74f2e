import type { z } from "zod";
import { usageError } from "../shared/failure.js";

/** Checks a command's options, and names each that is wrong by its flag. */
export function parseFlags<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${flagOf(String(path[0]))}: ${message}.` : `${message}.`,
  );
  throw usageError([...new Set(faults)].join(" "));
}

function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
