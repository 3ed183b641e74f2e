/** Whether a dotted name is `outer`, or lies inside it. */
export function isUnder(name: string, outer: string): boolean {
  return name === outer || name.startsWith(`${outer}.`);
}

export function lastName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** As people write it: `Hud.Open` or `new Hud()`, with no namespace and no parameters. */
export function labelOf({ name, kind, type }: { name: string; kind: string; type: { name: string } }): string {
  const owner = lastName(type.name);
  return kind === "constructor" ? `${name === ".cctor" ? "static" : "new"} ${owner}()` : `${owner}.${name}`;
}

/** Whether a project-relative path is `folder`, or lies inside it, in any letter case. */
export function liesIn(path: string, folder: string): boolean {
  return folder === "." || `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
}

/** The folders that hold a project-relative path, outermost first. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return parts.map((_, index) => parts.slice(0, index + 1).join("/"));
}
