// A rate is a reward for each tick of mass left. At a rate each piece can be judged alone: leave it if the reward is
// more than its value. That gives a lower bound on the value that any choice loses (the Lagrangian bound).
import { sumOf } from "../../sums.ts";
import { type Choice, type Piece, withPiece } from "./pieces.ts";

interface Totals {
  mass: number;
  value: number;
}

const MOST_ROUNDS = 40;

export function costAt(rate: number, { mass, value }: Totals): number {
  return value - rate * mass;
}

/** The totals of the pieces whose reward at a rate is more than their value. */
function worthLeavingAt(rate: number, pieces: readonly Piece[]): Totals {
  const totals = { mass: 0, value: 0 };
  for (const piece of pieces) {
    const inner = worthLeavingAt(rate, piece.inner);
    const better = costAt(rate, piece) < costAt(rate, inner) ? piece : inner;
    totals.mass += better.mass;
    totals.value += better.value;
  }
  return totals;
}

/** The rates tried in a search for the highest lower bound on leaving `need` ticks. The best comes last. */
export function findRates(pieces: readonly Piece[], need: number): number[] {
  const rates = [0];
  let under = { mass: 0, value: 0 };
  let over = { mass: sumOf(pieces, ({ mass }) => mass), value: sumOf(pieces, ({ value }) => value) };
  while (rates.length < MOST_ROUNDS && over.mass > under.mass) {
    const rate = (over.value - under.value) / (over.mass - under.mass);
    rates.push(rate);
    const totals = worthLeavingAt(rate, pieces);
    if (totals.mass <= under.mass || totals.mass >= over.mass) break;
    if (totals.mass < need) under = totals;
    else over = totals;
  }
  return rates;
}

/** The most that floating-point rounding can have added to a bound. */
export function roundingErrorOf(pieces: readonly Piece[]): number {
  return 1e-13 * sumOf(pieces, ({ value }) => value);
}

/** The pieces that are still undecided, and those that are certain to be left. */
export interface Core {
  pieces: Piece[];
  certain: Choice;
}

/** Decides for good on each piece where going against the best rate would lose more value than `most`. */
export function narrow(core: Core, need: number, most: number): Core {
  let { certain } = core;
  const rate = findRates(core.pieces, need - certain.mass).at(-1) ?? 0;
  const least =
    certain.value + rate * (need - certain.mass) + costAt(rate, worthLeavingAt(rate, core.pieces));
  const slack = most - least + roundingErrorOf(core.pieces);
  const undecided = (pieces: readonly Piece[], outermost: boolean): Piece[] =>
    pieces.flatMap((piece) => {
      const extra = costAt(rate, piece) - costAt(rate, worthLeavingAt(rate, piece.inner));
      if (piece.mass === 0 || extra > slack) return undecided(piece.inner, outermost);
      if (!outermost || -extra <= slack) return { ...piece, inner: undecided(piece.inner, false) };
      certain = withPiece(certain, piece);
      return [];
    });
  const pieces = undecided(core.pieces, true);
  return { pieces, certain };
}
