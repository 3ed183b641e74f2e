/**
 * Removes ever smaller stretches for as long as the rest still fails. Unless the budget runs out, no single item can
 * be dropped from the result.
 * @param fails Resolves to how many of the items it took to fail, or to undefined.
 */
export async function shrink<Item>(
  items: Item[],
  fails: (candidate: Item[]) => Promise<number | undefined>,
  budgetMs: number,
): Promise<{ items: Item[]; isMinimal: boolean }> {
  const end = performance.now() + budgetMs;
  let best = items;
  for (let size = Math.ceil(best.length / 2); best.length > 0; size = Math.ceil(size / 2)) {
    const lengthBefore = best.length;
    for (let start = 0; start < best.length; ) {
      if (performance.now() > end) return { items: best, isMinimal: false };
      const candidate = best.toSpliced(start, size);
      const needed = await fails(candidate);
      if (needed === undefined) start += size;
      else best = candidate.slice(0, needed);
    }
    if (size === 1 && best.length === lengthBefore) break;
  }
  return { items: best, isMinimal: true };
}
