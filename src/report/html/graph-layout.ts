import type { AssemblyNode } from "../../shared/audit.js";
import { groupBy } from "../../shared/group-by.js";

export interface Vertex {
  assembly: AssemblyNode;
  /** Its place among the report's assemblies. */
  index: number;
  references: Vertex[];
  row: number;
  /** From the middle of its row, in places. */
  offset: number;
}

export interface Edge {
  from: Vertex;
  to: Vertex;
  /** `implied`: a longer chain of references leads there too. */
  kind: "direct" | "implied" | "cycle";
}

/** Puts each assembly above those that it references, as far as cycles allow, in rows of at most `perRow`. */
export function layOut(assemblies: AssemblyNode[], perRow: number): { vertices: Vertex[]; edges: Edge[] } {
  const vertices = assemblies.map(
    (assembly, index): Vertex => ({ assembly, index, references: [], row: 0, offset: 0 }),
  );
  const byName = new Map(vertices.map((vertex) => [vertex.assembly.name, vertex]));
  for (const vertex of vertices) {
    vertex.references = [...new Set(vertex.assembly.references)].flatMap((name) => byName.get(name) ?? []);
  }
  place(vertices, perRow);
  return { vertices, edges: edgesOf(vertices) };
}

function place(vertices: Vertex[], perRow: number): void {
  const heights = new Map<Vertex, number>();
  const heightOf = (vertex: Vertex): number => {
    if (!heights.has(vertex)) {
      // A reference that closes a cycle finds this, and so adds no height.
      heights.set(vertex, -1);
      heights.set(vertex, 1 + Math.max(-1, ...vertex.references.map(heightOf)));
    }
    return heights.get(vertex) ?? 0;
  };
  const layers = [...groupBy(vertices, heightOf)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
  // From the bottom up, each goes near the middle of what it references, which uncrosses most lines.
  const pull = ({ references }: Vertex) =>
    references.reduce((sum, { offset }) => sum + offset, 0) / (references.length || 1);
  const rows: Vertex[][] = [];
  for (const layer of layers) {
    const ordered = layer.toSorted((a, b) => pull(a) - pull(b));
    const rowCount = Math.ceil(layer.length / perRow);
    for (const row of groupBy(ordered, (vertex) => ordered.indexOf(vertex) % rowCount).values()) {
      for (const [index, vertex] of row.entries()) vertex.offset = index - (row.length - 1) / 2;
      rows.unshift(row);
    }
  }
  for (const [index, row] of rows.entries()) for (const vertex of row) vertex.row = index;
}

function edgesOf(vertices: Vertex[]): Edge[] {
  const reach = new Map(vertices.map((vertex) => [vertex, reachedFrom(vertex)]));
  const reaches = (from: Vertex, to: Vertex) => Boolean(reach.get(from)?.has(to));
  return vertices.flatMap((from) =>
    from.references.map((to): Edge => {
      if (reaches(to, from)) return { from, to, kind: "cycle" };
      // A way through a cycle at either end does not count, or two references could each hide the other.
      const isImplied = from.references.some((via) => reaches(via, to) && !reaches(to, via) && !reaches(via, from));
      return { from, to, kind: isImplied ? "implied" : "direct" };
    }),
  );
}

function reachedFrom(start: Vertex): Set<Vertex> {
  const reached = new Set(start.references);
  for (const vertex of reached) for (const next of vertex.references) reached.add(next);
  return reached;
}
