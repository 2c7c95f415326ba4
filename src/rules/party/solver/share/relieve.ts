import type { Lot } from "../../lots.ts";
import { fitting } from "../../sums.ts";
import {
  accepts,
  type Allocation,
  type Bin,
  type Good,
  isHome,
  originOf,
  type Portion,
  roomIn,
} from "./allocation.ts";
import { Pockets } from "./pockets.ts";

/** A good, with the next lighter one of the same holder that can go in its stead. */
export interface Relief {
  good: Good;
  lighter?: Relief;
  /** It is a container of fixed mass with room to spare, which is lost if it changes hands. */
  hasRoom: boolean;
}

export function heaviestFirst({ goods, pockets }: Allocation): Relief[] {
  const next = new Map<Bin, Relief>();
  const roomy = new Set(pockets.map(({ pocket }) => pocket?.good));
  return goods
    .toSorted((a, b) => b.gross * b.count - a.gross * a.count)
    .reverse()
    .map((good) => {
      const turn: Relief = { good, lighter: next.get(good.home), hasRoom: roomy.has(good) };
      if (!turn.hasRoom) next.set(good.home, turn);
      return turn;
    })
    .reverse();
}

/** The bin with the most to spare. Between a rider and its own mount nothing changes for the mount. */
function roomiest(
  bins: readonly (Bin | undefined)[],
  good: Good,
  from: Bin,
): { bin: Bin; room: number } | undefined {
  let best: { bin: Bin; room: number } | undefined;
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

function hasLeft({ parent, at, home }: Good): boolean {
  return at !== home || (!!parent && hasLeft(parent));
}

/** How many of a good should go from an overloaded bin: none, if a lighter good will do as well. */
function surplusOf({ good, lighter }: Relief, from: Bin): number {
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
  turns: readonly Relief[],
  left: ReadonlyMap<Lot, number>,
  keepRoomy: boolean,
): Portion[] | null {
  allocation.reset();
  for (const good of allocation.goods) if (left.get(good) === good.count) good.at = allocation.behind;
  const pockets = new Pockets(allocation);
  for (const turn of turns) {
    const { good } = turn;
    const from = originOf(good);
    const isLoot = from === allocation.behind;
    allocation.place(good, allocation.behind, left.get(good) ?? 0);
    let rest = good.count - (left.get(good) ?? 0);
    while (rest > 0 && !(keepRoomy && turn.hasRoom)) {
      const wanted = isLoot ? rest : Math.min(rest, surplusOf(turn, from));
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
  const isSound = (bin: Bin): boolean => bin.firm <= bin.limit && (bin.firm === 0 || isHome(bin));
  return allocation.bins.every(isSound) ? [...allocation.portions] : null;
}
