import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Asmdef, referenceTo } from "./definitions.js";

/** The assembly of `ContentAssert`, in Playproof's own package. */
export const ASSERTIONS = "Playproof.Assertions";

/** @param folder A copy of the package. One from an older Playproof does not have them. */
export function hasAssertions(folder: string): boolean {
  return existsSync(join(folder, "Core", "Assertions", `${ASSERTIONS}.asmdef`));
}

export const isAssertions = referenceTo(ASSERTIONS, "5b14378051cc49448aeb4a463700b36a");

export function referencesAssertions({ references }: Asmdef): boolean {
  return references.some(isAssertions);
}
