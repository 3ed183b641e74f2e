/** A value as JSON can hold it, or undefined for an object. */
export function leafOf(value: unknown): string | number | boolean | null | undefined {
  switch (typeof value) {
    case "string":
    case "boolean":
      return value;
    case "number":
      return Number.isFinite(value) ? value : String(value);
    case "bigint":
    case "symbol":
      return value.toString();
    case "object":
      return value === null ? null : undefined;
    default:
      return null;
  }
}

export function classOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return value === null ? "null" : typeof value;
  return Object.getPrototypeOf(value)?.constructor?.name || "Object";
}

export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

/** A key of a Map as text. */
export function labelOf(value: unknown): string {
  const leaf = leafOf(value instanceof Date ? value.getTime() : value);
  if (leaf !== undefined) return String(leaf);
  const leaves = Object.keys(value as object)
    .sort()
    .map((name) => leafOf((value as Record<string, unknown>)[name]));
  return `(${leaves.filter((each) => each !== undefined).join(",")})`;
}
