import type { Lot } from "../../lots.ts";
import { fitting, sumOf } from "../../sums.ts";

/** Something that is either left whole or not at all. Its mass and value include those of `inner`. */
export interface Piece {
  lot: Lot;
  count: number;
  mass: number;
  value: number;
  inner: Piece[];
}

/** A set of pieces to leave, with its totals. It is a linked list, so adding a piece copies nothing. */
export interface Choice {
  mass: number;
  value: number;
  size: number;
  piece?: Piece;
  rest?: Choice;
}

export const NOTHING: Choice = { mass: 0, value: 0, size: 0, piece: undefined, rest: undefined };

export function withPiece(rest: Choice, piece: Piece): Choice {
  return { mass: rest.mass + piece.mass, value: rest.value + piece.value, size: rest.size + 1, piece, rest };
}

/**
 * Cuts each stack into pieces of 1, 2, 4 and so on, from which any count can be made.
 * What is too heavy for `room` even alone must be left, so it goes straight into `left`.
 */
export function cutUp(lots: readonly Lot[], room: number, left: Map<Lot, number>): Piece[] {
  const pieces: Piece[] = [];
  for (const lot of lots) {
    let uncut = Math.min(lot.count, fitting(room, lot.mass));
    if (uncut < lot.count) left.set(lot, lot.count - uncut);
    const inner = uncut > 0 ? cutUp(lot.contents, room, left) : [];
    for (let size = lot.mass > 0 ? 1 : uncut; uncut > 0; size *= 2) {
      const count = Math.min(size, uncut);
      const mass = Math.round(count * lot.mass) + sumOf(inner, (piece) => piece.mass);
      const value = count * lot.value + sumOf(inner, (piece) => piece.value);
      pieces.push({ lot, count, mass, value, inner });
      uncut -= count;
    }
  }
  return pieces;
}
