import { isInAllowance } from "./allowance.ts";
import type { Passage } from "./figures.ts";
import { insertByCost } from "./queue.ts";

/** A cell of a grid, by row and column. */
export interface Cell {
  i: number;
  j: number;
}

/** Rows and columns up to 8,192 either side of zero make a small integer, the fastest key for a Map. */
export function cellKey(i: number, j: number): number {
  return (i + 8192) * 16_384 + j + 8192;
}

/** The way from a cell to one of its neighbors. */
export interface Heading extends Cell {
  /** A diagonal on a grid where they cost 1 and 2 by turns. */
  alternates: boolean;
}

/**
 * What a step costs, or Infinity if it cannot be taken.
 * @param odd whether an odd number of alternating diagonals came before it
 * @param toBeat no step that costs this or more is used, so one that plainly does needs no closer look
 */
export type StepCost<Way> = (direction: Way, odd: boolean, toBeat: number) => number;

export interface MovementGrid<Way extends Heading = Heading> {
  /** The first row and column, and those just past the last. */
  range: readonly [top: number, left: number, bottom: number, right: number];
  directions(from: Cell): readonly Way[];
  costFrom(from: Cell): StepCost<Way>;
  /** What other figures leave of a cell. Without it, every cell is open. */
  passageAt?(cell: Cell): Passage;
}

interface Visit extends Cell {
  odd: boolean;
  spent: number;
}

const spentOf = ({ spent }: Visit): number => spent;

/** Every cell where some series of steps from `start` can end within `budget`, by Dijkstra's search. */
export function reachableCells<Way extends Heading>(
  start: Cell,
  budget: number,
  movementGrid: MovementGrid<Way>,
): Cell[] {
  const [top, left, bottom, right] = movementGrid.range;
  const stateOf = (i: number, j: number, odd: boolean): number =>
    2 * ((i - top) * (right - left) + j - left) + (odd ? 1 : 0);
  const cheapest = new Float64Array(2 * (bottom - top) * (right - left)).fill(Infinity);
  cheapest[stateOf(start.i, start.j, false)] = 0;
  const reached: Cell[] = [];
  const queue: Visit[] = [{ i: start.i, j: start.j, odd: false, spent: 0 }];
  for (const from of queue) {
    const state = stateOf(from.i, from.j, from.odd);
    if (cheapest[state] !== from.spent) continue;
    // Below zero marks a state as done. A cell has two, and is listed at the first.
    cheapest[state] = -1;
    const passage = movementGrid.passageAt?.(from);
    if (cheapest[state ^ 1] !== -1 && passage?.mayEnd !== false) reached.push(from);
    if (passage?.mayGoOn === false) continue;
    const cost = movementGrid.costFrom(from);
    for (const direction of movementGrid.directions(from)) {
      const i = from.i + direction.i;
      const j = from.j + direction.j;
      if (i < top || i >= bottom || j < left || j >= right) continue;
      const odd = from.odd !== direction.alternates;
      const known = cheapest[stateOf(i, j, odd)] ?? 0;
      if (known <= from.spent) continue;
      const spent = from.spent + cost(direction, from.odd, known - from.spent);
      if (spent >= known - 1e-9 || !isInAllowance(spent, budget)) continue;
      cheapest[stateOf(i, j, odd)] = spent;
      insertByCost(queue, { i, j, odd, spent }, spentOf);
    }
  }
  return reached;
}
