import type { AssemblyNode } from "../../shared/audit.js";
import { groupBy } from "../../shared/group-by.js";
import { someOf } from "../../shared/wording.js";
import { printableLine } from "../text.js";
import type { Section } from "./document.js";
import { count, counted, type Tone } from "./format.js";
import { type Edge, layOut, type Vertex } from "./graph-layout.js";
import { box, type Tag, tag } from "./markup.js";
import { codeList, folded, table } from "./parts.js";

const PER_ROW = 5;
const NAME_LENGTH = 24;
const NEIGHBOURS_NAMED = 8;
const size = { width: 196, height: 48, column: 214, row: 92, margin: 14 };

const roles: Record<AssemblyNode["role"], { label: string; tone: Tone }> = {
  game: { label: "game", tone: "info" },
  editor: { label: "Editor", tone: "editor" },
  "edit-tests": { label: "Edit Mode tests", tone: "plain" },
  "play-tests": { label: "Play Mode tests", tone: "warn" },
};

export function assembliesSection(assemblies: AssemblyNode[]): Section | undefined {
  if (assemblies.length === 0) return undefined;
  const { vertices, edges } = layOut(assemblies, PER_ROW);
  const inCycle = new Set(edges.filter(({ kind }) => kind === "cycle").map(({ from }) => from));
  const incoming = groupBy(edges, ({ to }) => to);
  const width = (2 * Math.max(...vertices.map(({ offset }) => offset)) + 1) * size.column + size.margin;
  const height = Math.max(...vertices.map(({ row }) => row)) * size.row + size.height + 2 * size.margin;
  const graph = tag(
    "svg.graph",
    {
      width,
      height,
      viewBox: `${-width / 2} ${-size.margin} ${width} ${height}`,
      role: "group",
      "aria-label": "Assembly graph",
    },
    box("defs", ["direct", "lit", "cycle"].map(arrowhead)),
    edges.map(edgeView),
    vertices
      .toSorted((a, b) => a.row - b.row || a.offset - b.offset)
      .map((vertex) => vertexView(vertex, incoming.get(vertex) ?? [], inCycle.has(vertex))),
  );
  const key = Object.values(roles).map(({ label, tone }) => box(`li.${tone}`, label));
  const rows = assemblies.map(({ name, file, role, scripts, usingEngine, references }) => [
    [box("code", name), box("span.remark", file ?? "predefined")],
    roles[role].label,
    `${count(usingEngine)} of ${count(scripts)}`,
    references.length > 0 ? codeList(references) : "none",
  ]);
  const cycle = [...inCycle].map(({ assembly }) => assembly.name);
  return {
    id: "assemblies",
    title: "Assemblies",
    lead: "An arrow is a reference. Those that a longer chain implies are hidden until you point at an assembly, or tab to it.",
    content: [
      cycle.length > 0 && box("div.card.cycles.bad", box("strong", "In a cycle of references"), codeList(cycle)),
      box(
        "div.card.chart",
        box("div.scroller", graph),
        tag("p.caption", { "aria-hidden": "true" }),
        box("ul.legend", key, cycle.length > 0 && box("li.bad", "cycle")),
      ),
      folded(
        `${counted(assemblies.length, "assembly", "assemblies")}, as a table`,
        table(["Assembly", "Role", "Scripts that use the engine", "References"], rows),
      ),
    ],
  };
}

function arrowhead(kind: string): Tag {
  const shape = { markerWidth: 8, markerHeight: 8, refX: 7, refY: 4, orient: "auto", markerUnits: "userSpaceOnUse" };
  return tag(`marker.${kind}`, { id: `arrow-${kind}`, ...shape }, tag("path", { d: "M0 0L8 4L0 8z" }));
}

function edgeView({ from, to, kind }: Edge): Tag {
  return tag(`path.edge.${kind}`, { d: curve(from, to), "data-from": from.index, "data-to": to.index });
}

function curve(from: Vertex, to: Vertex): string {
  const isDown = to.row > from.row;
  // Lines fan out along a box's side, and one that leads up keeps clear of its opposite.
  const lean = Math.max(-70, Math.min(70, (to.offset - from.offset) * 22));
  const aside = isDown ? 0 : 20;
  const [x1, x2] = [from.offset * size.column + lean + aside, to.offset * size.column - lean + aside];
  const y1 = from.row * size.row + (isDown ? size.height : 0);
  const y2 = to.row * size.row + (to.row < from.row ? size.height : 0);
  if (from.row === to.row) return `M${x1 - 20} ${y1}C${x1 - 20} ${y1 - 18} ${x2} ${y2 - 18} ${x2} ${y2}`;
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}

function vertexView({ assembly, index, row, offset }: Vertex, incoming: Edge[], isInCycle: boolean): Tag {
  const { name, role, scripts, usingEngine, references } = assembly;
  const amount = `${counted(scripts, "script")}, ${count(usingEngine)} with engine`;
  const named = (names: string[]) => someOf(names, NEIGHBOURS_NAMED) || "none";
  const description = [
    `${name}: ${roles[role].label}${isInCycle ? ", in a cycle" : ""}.`,
    `References: ${named(references)}.`,
    `Referenced by: ${named(incoming.map(({ from }) => from.assembly.name))}.`,
  ].join(" ");
  const frame = { x: offset * size.column - size.width / 2, y: row * size.row, width: size.width, height: size.height };
  return tag(
    `g.vertex.${roles[role].tone}.${isInCycle ? "cycle" : ""}`,
    { tabindex: 0, role: "img", "data-index": index },
    box("title", description),
    tag("rect", { ...frame, rx: 8 }),
    tag("svg", frame, tag("text.name", { x: 10, y: 20 }, shortened(name)), tag("text", { x: 10, y: 37 }, amount)),
  );
}

/** Assemblies of one project tend to differ in their ends. */
function shortened(name: string): string {
  const characters = [...printableLine(name)];
  if (characters.length <= NAME_LENGTH) return characters.join("");
  const end = characters.slice(1 - NAME_LENGTH).join("");
  return `…${end.replace(/^[^.]{0,8}\./, "")}`;
}
