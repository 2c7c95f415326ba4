import type { Lot } from "../../lots.ts";
import { fitting } from "../../sums.ts";
import {
  accepts,
  type Allocation,
  type Bin,
  isWithOwner,
  originOf,
  type Placing,
  roomIn,
  type SharedGood,
} from "./allocation.ts";
import { Pockets, type Vacancy } from "./pockets.ts";

/** A good to hand over. `lighter` is its holder's next lighter good, which may be enough in its place. */
export interface Candidate {
  good: SharedGood;
  lighter?: Candidate;
  /** It has a pocket, whose room cannot be used if the container changes hands. */
  hasPocket: boolean;
}

export function heaviestFirst({ goods, pockets }: Allocation): Candidate[] {
  const next = new Map<Bin, Candidate>();
  const withPockets = new Set(pockets.map(({ pocket }) => pocket?.good));
  return goods
    .toSorted((a, b) => b.gross * b.count - a.gross * a.count)
    .reverse()
    .map((good) => {
      const candidate: Candidate = { good, lighter: next.get(good.home), hasPocket: withPockets.has(good) };
      if (!candidate.hasPocket) next.set(good.home, candidate);
      return candidate;
    })
    .reverse();
}

/** The bin with the most room for a good. A move between a mount and its rider leaves the mount's load as it is. */
function roomiest(bins: readonly (Bin | undefined)[], good: SharedGood, from: Bin): Vacancy | undefined {
  let best: Vacancy | undefined;
  for (const bin of bins) {
    if (!bin) continue;
    const sameMount = (bin.mount ?? bin) === (from.mount ?? from);
    if (bin === from || !accepts(bin, good) || (sameMount && (!from.mount || from.load <= from.limit)))
      continue;
    const room = !sameMount ? roomIn(bin, "load") : bin.mount ? bin.limit - bin.load : Infinity;
    if (!best || room > best.room) best = { bin, room };
  }
  return best;
}

function hasLeft({ parent, at, home }: SharedGood): boolean {
  return at !== home || (!!parent && hasLeft(parent));
}

/** How many of a good to move out of an overloaded bin. It is none if moving a lighter good would be enough. */
function surplusOf({ good, lighter }: Candidate, from: Bin): number {
  const excess = -roomIn(from, "load");
  if (excess <= 0 || good.gross === 0) return 0;
  let next = from === good.home ? lighter : undefined;
  while (next && hasLeft(next.good)) next = next.lighter;
  return next && next.good.gross * next.good.count >= excess ? 0 : Math.ceil(excess / good.gross);
}

/**
 * The quick way to a sharing with few transfers: those who bear too much hand their heaviest things to those with the
 * most room. `left` says what stays behind. It fails where things have to be swapped or fitted closely.
 */
export function relieve(
  allocation: Allocation,
  candidates: readonly Candidate[],
  left: ReadonlyMap<Lot, number>,
  keepPockets: boolean,
): Placing[] | null {
  allocation.reset();
  for (const good of allocation.goods) if (left.get(good) === good.count) good.at = allocation.behind;
  const pockets = new Pockets(allocation);
  for (const candidate of candidates) {
    const { good } = candidate;
    const from = originOf(good);
    const isLoot = from === allocation.behind;
    allocation.place(good, allocation.behind, left.get(good) ?? 0);
    let rest = good.count - (left.get(good) ?? 0);
    while (rest > 0 && !(keepPockets && candidate.hasPocket)) {
      const wanted = isLoot ? rest : Math.min(rest, surplusOf(candidate, from));
      const target =
        wanted > 0 ? roomiest([...allocation.members, pockets.roomiest()], good, from) : undefined;
      const count = target ? Math.min(wanted, fitting(target.room, isLoot ? good.mass : good.gross)) : 0;
      if (!target || count === 0) break;
      allocation.place(good, target.bin, count);
      rest -= count;
    }
    if (isLoot && rest > 0) return null;
    allocation.place(good, from, rest);
  }
  const isValid = (bin: Bin): boolean => bin.placed <= bin.limit && (bin.placed === 0 || isWithOwner(bin));
  return allocation.bins.every(isValid) ? [...allocation.placings] : null;
}
