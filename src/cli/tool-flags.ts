import { usageError } from "../shared/failure.js";

export const projectArgument = [
  "[project]",
  "the project that every call is about (default: the current folder)",
] as const;

export async function checkMilliseconds(flag: string, value: number | undefined): Promise<number | undefined> {
  const { milliseconds } = await import("../operations/test.js");
  const parsed = milliseconds.optional().safeParse(value);
  if (!parsed.success) throw usageError(`${flag}: ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}
