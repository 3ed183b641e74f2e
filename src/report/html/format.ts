/** How something is coloured. Only `good` is green. */
export type Tone = "good" | "bad" | "warn" | "editor" | "info" | "plain";

export function count(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

export function duration(ms: number): string {
  if (ms < 1) return "<1 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** For a reader. It never rounds to all or to none. */
export function share(part: number, whole: number): string {
  if (part <= 0) return "0%";
  return part >= whole ? "100%" : `${Math.min(99, Math.max(1, Math.round((100 * part) / whole)))}%`;
}

/** For a length in SVG. */
export function percent(part: number, whole = 1): string {
  return `${whole > 0 ? Number(((100 * part) / whole).toFixed(3)) : 0}%`;
}
