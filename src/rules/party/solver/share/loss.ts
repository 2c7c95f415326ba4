import type { Lot } from "../../lots.ts";
import { sumOf } from "../../sums.ts";
import { cheapestToLeave, type Leaving } from "../cover/cheapest.ts";
import { type Allocation, type Bin, type Placing, roomIn, type SharedGood } from "./allocation.ts";
import { type Contest, toleranceOf } from "./contest.ts";
import type { Pausable } from "./fit.ts";
import { Pockets } from "./pockets.ts";

/** Fills the room that a sharing leaves unused with goods that it leaves behind, highest value per mass first. */
function topUp(allocation: Allocation, sharing: readonly Placing[]): Placing[] {
  const carried = sharing.filter(({ bin }) => bin !== allocation.behind);
  const left = sharing.filter(({ bin }) => bin === allocation.behind);
  allocation.reset(carried);
  for (const { good, count } of left) if (count === good.count) good.at = allocation.behind;
  const pockets = new Pockets(allocation);
  left.sort((a, b) => b.good.value / b.good.mass - a.good.value / a.good.mass);
  for (const { good, count } of left) {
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
  for (const { good, bin, count } of allocation.placings)
    byGood.get(good)?.set(bin, (byGood.get(good)?.get(bin) ?? 0) + count);
  return [...byGood].flatMap(([good, counts]) =>
    Array.from(counts, ([bin, count]) => ({ good, bin, count })),
  );
}

/** Fractions of the party's room to try to fill. Goods may fit the total room and not divide among the members. */
const FILL_FRACTIONS = [1, 0.995, 0.98, 0.9, 0.6];

const COVER_WORK = 40_000;

function allLeavable(goods: readonly SharedGood[]): Map<Lot, number> {
  return new Map(goods.filter((good) => good.leavable).map((good) => [good, good.count]));
}

/** How many of a good the bins have room for, if nothing else goes in. `pockets` has the roomiest first. */
function countThatFits(good: SharedGood, allocation: Allocation, pockets: readonly Bin[]): number {
  let count = sumOf(allocation.members, (bin) => allocation.fits(good, bin));
  for (const bin of pockets) {
    const more = count < good.count ? allocation.fits(good, bin) : 0;
    if (more === 0) break;
    count += more;
  }
  return Math.min(count, good.count);
}

/**
 * What to leave if all the party's room were one pool, filled up to `fraction`. A real sharing must also divide the
 * goods among the members, so none can lose less than the pool does at a fraction of 1.
 */
function leaveIfPooled(allocation: Allocation, fraction: number): Leaving {
  allocation.reset();
  const required = sumOf(allocation.goods, (good) => (good.leavable ? 0 : good.mass * good.count));
  const lots = new Map<Lot, SharedGood>();
  const pockets = allocation.pockets.toSorted((a, b) => roomIn(b, "placed") - roomIn(a, "placed") || 0);
  for (const good of allocation.goods.filter(({ leavable }) => leavable))
    lots.set({ ...good, count: countThatFits(good, allocation, pockets), contents: [] }, good);
  const room = Math.max(0, allocation.room() - required) * fraction;
  const { left, proved } = cheapestToLeave([...lots.keys()], room, fraction === 1 ? COVER_WORK : 0);
  const counts = Array.from(
    lots,
    ([lot, good]) => [good, good.count - lot.count + (left.get(lot) ?? 0)] as const,
  );
  return { left: new Map(counts), proved };
}

/**
 * Finds a sharing in which everyone can move, and then the one that leaves the least behind. Members' own things are
 * left only if the party cannot carry them even without the hoard. Returns true if it proved that none loses less.
 */
export function* loseLeast(contest: Contest): Pausable<boolean> {
  const { allocation } = contest;
  for (const good of allocation.goods) good.leavable = good.mass > 0 && good.home === allocation.behind;
  const withoutHoard = yield* contest.pack(allLeavable(allocation.goods));
  if (contest.offer(withoutHoard) !== "better") {
    for (const good of allocation.goods) good.leavable = good.mass > 0;
    contest.renewWork();
    contest.offer(yield* contest.pack(allLeavable(allocation.goods)));
  }
  if (contest.left.size === 0) return true;

  const isSure = withoutHoard !== "unknown";
  contest.renewWork();
  for (const fraction of FILL_FRACTIONS) {
    yield;
    const { left, proved } = leaveIfPooled(allocation, fraction);
    const found = yield* contest.pack(left);
    if (typeof found === "string") continue;
    contest.offer(topUp(allocation, found));
    if (fraction === 1 && proved) return isSure;
    break;
  }
  contest.offer(topUp(allocation, contest.best));
  contest.renewWork();
  const byValue = yield* contest.tighten(({ lostValue }) => ({
    lostValue: lostValue - 1,
    lostMass: Infinity,
  }));
  const byMass = yield* contest.tighten(({ lostMass }) => ({
    lostMass: lostMass - 2 * toleranceOf(lostMass),
  }));
  return isSure && byValue && byMass;
}
