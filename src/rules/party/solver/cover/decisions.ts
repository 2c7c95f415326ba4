import type { Piece } from "./pieces.ts";
import { costAt, findRates } from "./rates.ts";

/** The decision on one piece, with what is known of all the decisions from here on. */
export interface Decision {
  piece: Piece;
  /** Where leaving the piece leads: past all that is inside it. */
  skip: number;
  /** The most mass that can still be left. */
  reach: number;
  /** For each rate, the least that the pieces from here on can cost. */
  floors: number[];
}

/**
 * Multiples of the best rate. Deep in the search the mass still to leave varies widely, and other rates then give
 * tighter bounds.
 */
const RATE_SPREAD = [0.25, 0.5, 0.8, 0.95, 1.05, 1.25, 2, 4, 16];

/** Lines pieces up, heavy ones first and each container before its contents. `rates` go from low to high. */
export function lineUp(pieces: readonly Piece[], need: number): { steps: Decision[]; rates: number[] } {
  const found = findRates(pieces, need);
  const spread = RATE_SPREAD.map((factor) => factor * (found.at(-1) ?? 0));
  const rates = [...new Set([...found, ...spread])].sort((a, b) => a - b);
  const steps: Decision[] = [];
  const visit = (siblings: readonly Piece[]): void => {
    for (const piece of siblings.toSorted((a, b) => b.mass - a.mass)) {
      const step: Decision = { piece, skip: 0, reach: 0, floors: [] };
      steps.push(step);
      visit(piece.inner);
      step.skip = steps.length;
    }
  };
  visit(pieces);
  steps.reduceRight<Decision | undefined>((next, step) => {
    const past = steps[step.skip];
    step.reach = step.piece.mass + (past?.reach ?? 0);
    step.floors = rates.map((rate, index) =>
      Math.min(next?.floors[index] ?? 0, costAt(rate, step.piece) + (past?.floors[index] ?? 0)),
    );
    return step;
  }, undefined);
  return { steps, rates };
}
