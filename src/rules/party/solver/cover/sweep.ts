import { grainOf, LEEWAY_TICKS } from "../../sums.ts";
import { type Choice, type Piece, withPiece } from "./pieces.ts";
import { type Core, costAt, findRates, roundingErrorOf } from "./rates.ts";

/** Whether to leave one piece, with bounds on what this piece and all later ones can add. */
interface Decision {
  piece: Piece;
  /** The index of the next decision if the piece is left, since its contents are left with it. */
  indexIfLeft: number;
  /** The mass of this piece and all later ones. */
  massAhead: number;
  /** For each rate, the lowest `costAt` of any choice among this piece and the later ones. */
  leastCosts: number[];
}

/** Factors for the best rate. Other rates give a higher bound when much more or less mass is still to be left. */
const RATE_SPREAD = [0.25, 0.5, 0.8, 0.95, 1.05, 1.25, 2, 4, 16];

/** Lines pieces up, heavy ones first and each container before its contents. `rates` go from low to high. */
function lineUp(pieces: readonly Piece[], need: number): { steps: Decision[]; rates: number[] } {
  const found = findRates(pieces, need);
  const spread = RATE_SPREAD.map((factor) => factor * (found.at(-1) ?? 0));
  const rates = [...new Set([...found, ...spread])].sort((a, b) => a - b);
  const steps: Decision[] = [];
  const visit = (siblings: readonly Piece[]): void => {
    for (const piece of siblings.toSorted((a, b) => b.mass - a.mass)) {
      const step: Decision = { piece, indexIfLeft: 0, massAhead: 0, leastCosts: [] };
      steps.push(step);
      visit(piece.inner);
      step.indexIfLeft = steps.length;
    }
  };
  visit(pieces);
  steps.reduceRight<Decision | undefined>((next, step) => {
    const past = steps[step.indexIfLeft];
    step.massAhead = step.piece.mass + (past?.massAhead ?? 0);
    step.leastCosts = rates.map((rate, index) =>
      Math.min(next?.leastCosts[index] ?? 0, costAt(rate, step.piece) + (past?.leastCosts[index] ?? 0)),
    );
    return step;
  }, undefined);
  return { steps, rates };
}

export interface Search {
  /** The mass to leave, in ticks. */
  need: number;
  best: Choice;
  /** How many more choices may be looked at. */
  work: number;
}

/** Merges two lists that go from heavy to light. A choice is dropped if another leaves as much mass for less value. */
function merge(first: Choice[], second: Choice[] | undefined): Choice[] {
  if (!second) return first;
  const merged: Choice[] = [];
  let last: Choice | undefined;
  for (let i = 0, j = 0; ;) {
    const a = first[i];
    const b = second[j];
    const next = a && (!b || a.mass >= b.mass) ? first[i++] : second[j++];
    if (!next) return merged;
    if (last && next.value > last.value) continue;
    if (last && last.mass - next.mass < (next.value === last.value ? LEEWAY_TICKS / 4 : 1)) {
      if (next.value === last.value && next.size >= last.size) continue;
      merged.pop();
    }
    merged.push((last = next));
  }
}

/** The `width` choices with the lowest bounds. Ties go to the heavy ones, so that fewer things have to be dropped. */
function mostPromising(choices: readonly Choice[], bounds: readonly number[], width: number): Choice[] {
  const ranks = new Float32Array(bounds);
  const sorted = ranks.toSorted();
  const cutoff = sorted[width - 1] ?? Infinity;
  let ties = width - sorted.indexOf(cutoff);
  return choices.filter(
    (_, index) => (ranks[index] ?? 0) < cutoff || (ranks[index] === cutoff && ties-- > 0),
  );
}

/**
 * Decides on one piece after another, and keeps up to `width` partial choices that could still beat `search.best`.
 * Returns true if it never had to drop such a choice, which proves that nothing beats `search.best`.
 */
export function sweep({ pieces, certain }: Core, search: Search, width: number): boolean {
  const offer = (choice: Choice): void => {
    const { best } = search;
    if ((choice.value - best.value || choice.mass - best.mass || choice.size - best.size) < 0)
      search.best = choice;
  };
  if (certain.mass >= search.need) {
    offer(certain);
    return true;
  }
  const { steps, rates } = lineUp(pieces, search.need - certain.mass);
  const massGrain = grainOf(steps.map(({ piece }) => piece.mass)) || 1;
  const valueGrain = grainOf(steps.map(({ piece }) => piece.value)) || 1;
  const need = certain.mass + Math.ceil((search.need - certain.mass) / massGrain) * massGrain;
  const error = roundingErrorOf(pieces);
  let complete = true;

  const promising = (choices: readonly Choice[], { massAhead, leastCosts }: Decision): Choice[] => {
    const { best } = search;
    const most = best.mass > need + LEEWAY_TICKS ? best.value : best.value - 1;
    const kept: Choice[] = [];
    const bounds: number[] = [];
    const boundAt = (index: number, missing: number): number =>
      index < rates.length ? (rates[index] ?? 0) * missing + (leastCosts[index] ?? 0) : -Infinity;
    let index = 0;
    for (const choice of choices) {
      const missing = need - choice.mass;
      if (missing > massAhead) break;
      while (boundAt(index + 1, missing) >= boundAt(index, missing) - error) index++;
      const more = boundAt(index, missing);
      if (choice.value + Math.ceil((more - error) / valueGrain) * valueGrain > most) continue;
      kept.push(choice);
      bounds.push(choice.value - certain.value + more);
    }
    search.work -= choices.length + 10;
    if (kept.length <= width) return kept;
    complete = false;
    search.work -= kept.length;
    return mostPromising(kept, bounds, width);
  };

  const waiting: Choice[][] = [];
  let choices = [certain];
  for (const [position, step] of steps.entries()) {
    if (search.work < 0) return false;
    choices = promising(merge(choices, waiting[position]), step);
    waiting[position] = [];
    const unfinished: Choice[] = [];
    for (const choice of choices) {
      const longer = withPiece(choice, step.piece);
      if (longer.mass >= need) offer(longer);
      else unfinished.push(longer);
    }
    waiting[step.indexIfLeft] = merge(unfinished, waiting[step.indexIfLeft]);
  }
  return complete;
}
