import type { Lot } from "../../lots.ts";
import { sumOf } from "../../sums.ts";
import { cheapestToLeave, type Leaving } from "../cover/cheapest.ts";
import { type Allocation, type Bin, type Good, roomIn } from "./allocation.ts";
import { blurOf, type Contest } from "./contest.ts";
import type { Task } from "./fit.ts";
import { topUp } from "./top-up.ts";

/** The shares of the party's room to fill. Less than all is tried where the goods do not divide among the members. */
const SHARES = [1, 0.995, 0.98, 0.9, 0.6];

const COVER_WORK = 40_000;

function leaving(goods: readonly Good[]): Map<Lot, number> {
  return new Map(goods.filter((good) => good.leavable).map((good) => [good, good.count]));
}

/** How many of a good the bins have room for, if nothing else goes in. `pockets` has the roomiest first. */
function mostOf(good: Good, allocation: Allocation, pockets: readonly Bin[]): number {
  let count = sumOf(allocation.members, (bin) => allocation.fits(good, bin));
  for (const bin of pockets) {
    const more = count < good.count ? allocation.fits(good, bin) : 0;
    if (more === 0) break;
    count += more;
  }
  return Math.min(count, good.count);
}

/** What to leave if the party were one carrier with a share of all its room. With all of it, no sharing loses less. */
function leaveAsOne(allocation: Allocation, share: number): Leaving {
  allocation.reset();
  const required = sumOf(allocation.goods, (good) => (good.leavable ? 0 : good.mass * good.count));
  const lots = new Map<Lot, Good>();
  const pockets = allocation.pockets.toSorted((a, b) => roomIn(b, "firm") - roomIn(a, "firm") || 0);
  for (const good of allocation.goods.filter(({ leavable }) => leavable))
    lots.set({ ...good, count: mostOf(good, allocation, pockets), contents: [] }, good);
  const room = Math.max(0, allocation.room() - required) * share;
  const { left, proved } = cheapestToLeave([...lots.keys()], room, share === 1 ? COVER_WORK : 0);
  const counts = Array.from(
    lots,
    ([lot, good]) => [good, good.count - lot.count + (left.get(lot) ?? 0)] as const,
  );
  return { left: new Map(counts), proved };
}

/**
 * Finds a first sharing that lets everyone move, and then the one that leaves the least behind. Members' own things
 * may stay only if the party cannot carry even those. Returns whether no sharing can lose less.
 */
export function* loseLeast(contest: Contest): Task<boolean> {
  const { allocation } = contest;
  for (const good of allocation.goods) good.leavable = good.mass > 0 && good.home === allocation.behind;
  const withoutHoard = yield* contest.pack(leaving(allocation.goods));
  if (contest.offer(withoutHoard) !== "better") {
    for (const good of allocation.goods) good.leavable = good.mass > 0;
    contest.refill();
    contest.offer(yield* contest.pack(leaving(allocation.goods)));
  }
  if (contest.left.size === 0) return true;

  const isSure = withoutHoard !== "unknown";
  contest.refill();
  for (const share of SHARES) {
    yield;
    const { left, proved } = leaveAsOne(allocation, share);
    const found = yield* contest.pack(left);
    if (typeof found === "string") continue;
    contest.offer(topUp(allocation, found));
    if (share === 1 && proved) return isSure;
    break;
  }
  contest.offer(topUp(allocation, contest.best));
  contest.refill();
  const byValue = yield* contest.tighten(({ lostValue }) => ({
    lostValue: lostValue - 1,
    lostMass: Infinity,
  }));
  const byMass = yield* contest.tighten(({ lostMass }) => ({ lostMass: lostMass - 2 * blurOf(lostMass) }));
  return isSure && byValue && byMass;
}
