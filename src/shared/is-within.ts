import { isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies beneath it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
