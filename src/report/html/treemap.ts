export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Shares an area out by weight. It halves the items again and again, across the longer side, so neighbours stay so. */
export function divide<Item>(items: Item[], weightOf: (item: Item) => number, area: Area): [Item, Area][] {
  if (items.length <= 1) return items.map((item) => [item, area]);
  const weights = items.map(weightOf);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let [cut, before] = [1, weights[0] ?? 0];
  while (cut < items.length - 1 && before + (weights[cut] ?? 0) / 2 < total / 2) before += weights[cut++] ?? 0;
  const [start, size] = area.width >= area.height ? (["x", "width"] as const) : (["y", "height"] as const);
  const length = total > 0 ? (area[size] * before) / total : 0;
  return [
    ...divide(items.slice(0, cut), weightOf, { ...area, [size]: length }),
    ...divide(items.slice(cut), weightOf, { ...area, [start]: area[start] + length, [size]: area[size] - length }),
  ];
}
