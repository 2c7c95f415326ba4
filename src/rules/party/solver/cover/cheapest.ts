import type { Lot } from "../../lots.ts";
import { sumOf } from "../../sums.ts";
import { type Choice, cutUp, NOTHING, withPiece } from "./pieces.ts";
import { type Core, narrow } from "./rates.ts";
import { type Search, sweep } from "./sweep.ts";

/** How many choices the search may look at. It counts them, and not time, so that every client gets the same answer. */
const WORK = 200_000;

/** Up to `lots` lots, the search gets `times` as much work, which is enough to try every choice. */
const SMALL = { lots: 24, times: 15 };

function countOf(lots: readonly Lot[]): number {
  return sumOf(lots, ({ contents }) => 1 + countOf(contents));
}

export interface Leaving {
  /** How many of each lot. A lot may be listed although a container around it is too. */
  left: Map<Lot, number>;
  proved: boolean;
}

/**
 * What to leave so that the rest weighs at most `room` ticks: the least value, and among equals the least mass. It is a
 * knapsack with nested items. A quick sweep finds a good answer, which rules out most pieces for thorough sweeps.
 */
export function cheapestToLeave(lots: readonly Lot[], room: number, work: number = WORK): Leaving {
  const left = new Map<Lot, number>();
  let core: Core = { pieces: cutUp(lots, room, left), certain: NOTHING };
  const everything = core.pieces.reduce(withPiece, NOTHING);
  const search: Search = { need: everything.mass - room, best: everything, work: Infinity };
  if (search.need <= 0) return { left, proved: true };

  let proved = sweep(narrow(core, search.need, Infinity), search, 2);
  search.work = countOf(lots) <= SMALL.lots ? work * SMALL.times : work;
  for (let width = 16; !proved && search.work > 0; width *= 8) {
    core = narrow(core, search.need, search.best.value);
    proved = sweep(core, search, width);
  }
  for (let choice: Choice | undefined = search.best; choice?.piece; choice = choice.rest) {
    const { lot, count } = choice.piece;
    left.set(lot, (left.get(lot) ?? 0) + count);
  }
  return { left, proved };
}
