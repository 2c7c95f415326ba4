import type { Allocation, Bin, Portion } from "./allocation.ts";
import { Pockets } from "./pockets.ts";

/** Fills what room a sharing has left with the most precious of what it leaves behind. */
export function topUp(allocation: Allocation, sharing: readonly Portion[]): Portion[] {
  const carried = sharing.filter(({ bin }) => bin !== allocation.behind);
  const left = sharing.filter(({ bin }) => bin === allocation.behind);
  allocation.reset(carried);
  for (const { good, count } of left) if (count === good.count) good.at = allocation.behind;
  const pockets = new Pockets(allocation);
  for (const { good, count } of left.sort(
    (a, b) => b.good.value / b.good.mass - a.good.value / a.good.mass,
  )) {
    let rest = count;
    const fill = (bin: Bin | undefined): boolean => {
      if (!bin) return false;
      const taken = Math.min(rest, allocation.fits(good, bin));
      allocation.place(good, bin, taken);
      rest -= taken;
      return taken > 0;
    };
    for (const bin of allocation.members) fill(bin);
    while (fill(pockets.roomiest()));
    allocation.place(good, allocation.behind, rest);
  }
  const byGood = new Map(allocation.goods.map((good) => [good, new Map<Bin, number>()]));
  for (const { good, bin, count } of allocation.portions)
    byGood.get(good)?.set(bin, (byGood.get(good)?.get(bin) ?? 0) + count);
  return [...byGood].flatMap(([good, counts]) =>
    Array.from(counts, ([bin, count]) => ({ good, bin, count })),
  );
}
