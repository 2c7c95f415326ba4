// If each tick of mass that is kept had a cost, the rate, each piece could be judged alone: leave it if it is worth
// less
// than its mass costs. Whatever the rate, no real choice beats that. This is the Lagrangian bound of the knapsack.
import { sumOf } from "../../sums.ts";
import { adding, type Choice, type Piece } from "./pieces.ts";

interface Totals {
  mass: number;
  value: number;
}

const MOST_ROUNDS = 40;

export function costAt(rate: number, { mass, value }: Totals): number {
  return value - rate * mass;
}

/** The totals of the pieces that are best left at a rate. */
function bargainsAt(rate: number, pieces: readonly Piece[]): Totals {
  const totals = { mass: 0, value: 0 };
  for (const piece of pieces) {
    const inner = bargainsAt(rate, piece.inner);
    const better = costAt(rate, piece) < costAt(rate, inner) ? piece : inner;
    totals.mass += better.mass;
    totals.value += better.value;
  }
  return totals;
}

/** Rates that close in on the one with the tightest bound on leaving `need` ticks, which comes last. */
export function findRates(pieces: readonly Piece[], need: number): number[] {
  const rates = [0];
  let under = { mass: 0, value: 0 };
  let over = { mass: sumOf(pieces, ({ mass }) => mass), value: sumOf(pieces, ({ value }) => value) };
  while (rates.length < MOST_ROUNDS && over.mass > under.mass) {
    const rate = (over.value - under.value) / (over.mass - under.mass);
    rates.push(rate);
    const totals = bargainsAt(rate, pieces);
    if (totals.mass <= under.mass || totals.mass >= over.mass) break;
    if (totals.mass < need) under = totals;
    else over = totals;
  }
  return rates;
}

/** The most that rounding can have added to a bound. */
export function blurOf(pieces: readonly Piece[]): number {
  return 1e-13 * sumOf(pieces, ({ value }) => value);
}

/** The pieces that are still in doubt, and the choice that all further ones are added to. */
export interface Core {
  pieces: Piece[];
  sure: Choice;
}

/**
 * Fixes each piece as left or kept, as the rate suggests, where the opposite choice would push the loss past `most`.
 */
export function narrow(core: Core, need: number, most: number): Core {
  let { sure } = core;
  const rate = findRates(core.pieces, need - sure.mass).at(-1) ?? 0;
  const least = sure.value + rate * (need - sure.mass) + costAt(rate, bargainsAt(rate, core.pieces));
  const slack = most - least + blurOf(core.pieces);
  const inDoubt = (pieces: readonly Piece[], outermost: boolean): Piece[] =>
    pieces.flatMap((piece) => {
      const extra = costAt(rate, piece) - costAt(rate, bargainsAt(rate, piece.inner));
      if (piece.mass === 0 || extra > slack) return inDoubt(piece.inner, outermost);
      if (!outermost || -extra <= slack) return { ...piece, inner: inDoubt(piece.inner, false) };
      sure = adding(sure, piece);
      return [];
    });
  const pieces = inDoubt(core.pieces, true);
  return { pieces, sure };
}
