import fc from "fast-check";
import { expect, test } from "vitest";
import { share } from "../../src/report/html/format.js";
import { layOut } from "../../src/report/html/graph-layout.js";
import { divide } from "../../src/report/html/treemap.js";

/** Each list is one assembly's references, by index. Some lead to itself, and some to no assembly. */
const graphs = fc
  .array(fc.array(fc.nat(14), { maxLength: 4 }), { minLength: 1, maxLength: 12 })
  .map((lists) => lists.map((references, index) => ({ name: String(index), references: references.map(String) })));

function reachable(start, edges) {
  const found = new Set([start]);
  for (const vertex of found) for (const { from, to } of edges) if (from === vertex) found.add(to);
  return found;
}

test("in any graph no boxes overlap, only a cycle's arrows lead up, and hiding implied ones loses no way", () => {
  fc.assert(
    fc.property(graphs, (assemblies) => {
      const { vertices, edges } = layOut(assemblies, 3);
      expect(new Set(vertices.map(({ row, offset }) => `${row} ${offset}`)).size).toBe(assemblies.length);
      const drawn = edges.filter(({ kind }) => kind !== "implied");
      for (const { from, to, kind } of edges) {
        expect(kind === "cycle").toBe(reachable(to, edges).has(from));
        expect(reachable(from, drawn).has(to)).toBe(true);
        if (kind !== "cycle") expect(to.row).toBeGreaterThan(from.row);
      }
    }),
  );
});

test("each tile of a map has its share of the area, and none overlaps another", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 1 }), (weights) => {
      const tiles = divide(weights, (weight) => weight, { x: 0, y: 0, width: 3, height: 1 });
      const total = weights.reduce((sum, weight) => sum + weight);
      const shared = (a, b, start, size) =>
        Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]);
      expect(tiles.map(([weight]) => weight)).toEqual(weights);
      for (const [weight, area] of tiles) {
        expect(area.width * area.height).toBeCloseTo((3 * weight) / total, 9);
        const touched = tiles.filter(
          ([, other]) => Math.min(shared(area, other, "x", "width"), shared(area, other, "y", "height")) > 1e-9,
        );
        expect(touched).toHaveLength(1);
      }
    }),
  );
});

test("a share never rounds to all or to none", () => {
  expect([0, 1, 500, 999, 1000].map((part) => share(part, 1000))).toEqual(["0%", "1%", "50%", "99%", "100%"]);
});
