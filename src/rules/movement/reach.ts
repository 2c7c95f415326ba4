import { fits } from "./allowance.ts";

/** A cell of a grid, by row and column. */
export interface Cell {
  i: number;
  j: number;
}

/** The way from a cell to one of its neighbors. */
export interface Direction extends Cell {
  /** A diagonal on a grid where they cost 1 and 2 by turns. */
  alternates: boolean;
}

export interface Board<Way extends Direction = Direction> {
  directions(from: Cell): readonly Way[];
  /**
   * What a step costs, or Infinity if it cannot be taken.
   * @param odd whether an odd number of alternating diagonals came before it
   * @param toBeat no step that costs this or more is used, so one that plainly does needs no closer look
   */
  cost(from: Cell, direction: Way, odd: boolean, toBeat: number): number;
}

interface Visit extends Cell {
  odd: boolean;
  spent: number;
}

/** Rows and columns up to 8,192 either side of zero make a small integer, the fastest key for a Map. */
export function cellKey(i: number, j: number): number {
  return (i + 8192) * 16_384 + j + 8192;
}

/** Keeps `queue` sorted by what was spent. New visits mostly belong at or near its end. */
function enqueue(queue: Visit[], visit: Visit): void {
  let index = queue.length;
  while ((queue[index - 1]?.spent ?? 0) > visit.spent) index--;
  if (index === queue.length) queue.push(visit);
  else queue.splice(index, 0, visit);
}

/** Every cell that some series of steps from `start` reaches within `budget`, by Dijkstra's search. */
export function reachableCells<Way extends Direction>(
  start: Cell,
  budget: number,
  board: Board<Way>,
): Cell[] {
  const cheapest = new Map<number, number>([[2 * cellKey(start.i, start.j), 0]]);
  const reached = new Map<number, Cell>();
  const queue: Visit[] = [{ i: start.i, j: start.j, odd: false, spent: 0 }];
  for (const from of queue) {
    const key = cellKey(from.i, from.j);
    if (cheapest.get(2 * key + Number(from.odd)) !== from.spent) continue;
    reached.set(key, from);
    for (const direction of board.directions(from)) {
      const i = from.i + direction.i;
      const j = from.j + direction.j;
      const odd = from.odd !== direction.alternates;
      const state = 2 * cellKey(i, j) + Number(odd);
      const known = cheapest.get(state) ?? Infinity;
      if (known <= from.spent) continue;
      const spent = from.spent + board.cost(from, direction, from.odd, known - from.spent);
      if (spent >= known - 1e-9 || !fits(spent, budget)) continue;
      cheapest.set(state, spent);
      enqueue(queue, { i, j, odd, spent });
    }
  }
  return [...reached.values()];
}
