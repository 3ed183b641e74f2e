import type { FolderUse } from "../../shared/audit.js";
import type { Section } from "./document.js";
import { count, counted, percent, share } from "./format.js";
import { box, type Tag, tag } from "./markup.js";
import { folded, meter } from "./parts.js";
import { type Area, divide } from "./treemap.js";

/** The shape for which the tiles are laid out. They stretch with the page, and their text does not. */
const whole: Area = { x: 0, y: 0, width: 1100, height: 380 };
const heats = ["none", "up to a third", "up to two thirds", "more"];

interface Folder extends FolderUse {
  /** Its path from the folder that holds it. */
  name: string;
  inside: Folder[];
}

export function engineUseSection(engineUse: FolderUse[]): Section | undefined {
  if (engineUse.length === 0) return undefined;
  const roots = nest(engineUse);
  const label = "A map of engine use. The list of folders below has its numbers.";
  const key = heats.map((heat, index) => box(`li.heat-${index}`, heat));
  return {
    id: "engine-use",
    title: "Engine use",
    lead: "Each tile is a folder. Its size is the number of the game's scripts directly in it, and its colour the share of them that use the engine.",
    content: [
      box(
        "div.card.chart",
        tag("svg.treemap", { role: "img", "aria-label": label }, tiles(roots, whole)),
        box("ul.legend", key, box("li.core", "the simulation's core")),
      ),
      folded(
        `${counted(engineUse.length, "folder")}, each with all below it`,
        box("ul.card.folders", roots.map(folderView)),
      ),
    ],
  };
}

function nest(engineUse: FolderUse[]): Folder[] {
  const known = new Map<string, Folder>();
  const roots: Folder[] = [];
  for (const use of engineUse) {
    const steps = use.folder.split("/");
    const above = steps.map((_, length) => steps.slice(0, length).join("/")).findLast((path) => known.has(path));
    const folder = { ...use, name: above ? use.folder.slice(above.length + 1) : use.folder || ".", inside: [] };
    ((above !== undefined && known.get(above)?.inside) || roots).push(folder);
    known.set(use.folder === "." ? "" : use.folder, folder);
  }
  return roots;
}

function tiles(folders: Folder[], area: Area): Tag[] {
  const largestFirst = folders.filter(({ files }) => files > 0).sort((a, b) => b.files - a.files);
  return divide(largestFirst, ({ files }) => files, area).flatMap(([folder, part]) => {
    if (folder.inside.length === 0) return tile(folder, part);
    const own = (key: "files" | "usingEngine") => folder.inside.reduce((rest, each) => rest - each[key], folder[key]);
    return tiles(
      [...folder.inside, { ...folder, files: own("files"), usingEngine: own("usingEngine"), inside: [] }],
      part,
    );
  });
}

function tile({ folder, files, usingEngine, core }: Folder, { x, y, width, height }: Area): Tag {
  const frame = {
    x: percent(x, whole.width),
    y: percent(y, whole.height),
    width: percent(width, whole.width),
    height: percent(height, whole.height),
  };
  const amount = `${count(usingEngine)} of ${count(files)}`;
  const heat = Math.min(heats.length - 1, Math.ceil((3 * usingEngine) / files));
  // A nested svg clips its text.
  return tag(
    `svg.tile.heat-${heat}.${width < 150 ? "narrow" : ""}`,
    frame,
    box("title", `${folder}${core ? " (core)" : ""}: ${amount} use the engine`),
    tag("rect", { width: "100%", height: "100%" }),
    core && tag("rect.core", { width: "100%", height: 6 }),
    width > 48 && height > 28 && tag("text.name", { x: 8, y: 22 }, folder.split("/").at(-1) || "."),
    width > 48 && height > 46 && tag("text", { x: 8, y: 39 }, amount),
  );
}

function folderView({ name, files, usingEngine, core, inside }: Folder): Tag {
  const line = box(
    "div.folder",
    box("span", box("code", name), core && [" ", box("span.badge.info", "core")]),
    box("span.remark", `${count(usingEngine)} of ${count(files)} · ${share(usingEngine, files)}`),
    meter([{ value: usingEngine, tone: "editor" }], files),
  );
  return box("li", line, inside.length > 0 && box("ul", inside.map(folderView)));
}
