import type { Bin, Board, Portion } from "./allocation.ts";

/** Fills what room a sharing has left with the most precious of what it leaves behind. */
export function topUp(board: Board, sharing: readonly Portion[]): Portion[] {
  const carried = sharing.filter(({ bin }) => bin !== board.behind);
  const left = sharing.filter(({ bin }) => bin === board.behind);
  board.reset(carried);
  for (const { good, count } of left) if (count === good.count) good.at = board.behind;
  for (const { good, count } of left.sort(
    (a, b) => b.good.value / b.good.mass - a.good.value / a.good.mass,
  )) {
    let rest = count;
    for (const bin of board.bins) {
      const taken = Math.min(rest, board.fits(good, bin));
      board.place(good, bin, taken);
      rest -= taken;
    }
    board.place(good, board.behind, rest);
  }
  const byGood = new Map(board.goods.map((good) => [good, new Map<Bin, number>()]));
  for (const { good, bin, count } of board.portions)
    byGood.get(good)?.set(bin, (byGood.get(good)?.get(bin) ?? 0) + count);
  return [...byGood].flatMap(([good, counts]) =>
    Array.from(counts, ([bin, count]) => ({ good, bin, count })),
  );
}
