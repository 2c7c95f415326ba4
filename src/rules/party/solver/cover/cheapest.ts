import type { Lot } from "../../lots.ts";
import { sumOf } from "../../sums.ts";
import { adding, type Choice, cutUp, NOTHING } from "./pieces.ts";
import { type Core, narrow } from "./rates.ts";
import { type Search, sweep } from "./sweep.ts";

/** The search is limited by steps and not by time, so that every client comes to the same answer. */
const WORK = 200_000;

/** A short list gets enough steps to try every choice, however awkward its masses. */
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
 * What to leave so that the rest weighs at most `room` ticks: the least value, then the least mass.
 * It is a knapsack on a tree. Narrow sweeps find a good answer, which settles most pieces and lets a wide one prove it.
 */
export function cheapestToLeave(lots: readonly Lot[], room: number, work: number = WORK): Leaving {
  const left = new Map<Lot, number>();
  let core: Core = { pieces: cutUp(lots, room, left), sure: NOTHING };
  const everything = core.pieces.reduce(adding, NOTHING);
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
