import { grainOf, LEEWAY } from "../../sums.ts";
import { type Decision, lineUp } from "./decisions.ts";
import { adding, type Choice } from "./pieces.ts";
import { blurOf, type Core } from "./rates.ts";

export interface Search {
  /** The mass to leave, in ticks. */
  need: number;
  best: Choice;
  /** How many more choices may be looked at. */
  work: number;
}

/** Merges two lists that go from heavy to light, without any choice that another beats whatever is added to both. */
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
    if (last && last.mass - next.mass < (next.value === last.value ? LEEWAY / 4 : 1)) {
      if (next.value === last.value && next.size >= last.size) continue;
      merged.pop();
    }
    merged.push((last = next));
  }
}

/** The `width` choices with the lowest bounds. Among equals the heavy ones stay, which makes for few things to drop. */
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
 * Decides on one piece after another, keeping each choice so far that could still beat the best, but at most `width`.
 * Returns whether it never had to give one up, which proves that `search.best` cannot be beaten.
 */
export function sweep({ pieces, sure }: Core, search: Search, width: number): boolean {
  const offer = (choice: Choice): void => {
    const { best } = search;
    if ((choice.value - best.value || choice.mass - best.mass || choice.size - best.size) < 0)
      search.best = choice;
  };
  if (sure.mass >= search.need) {
    offer(sure);
    return true;
  }
  const { steps, rates } = lineUp(pieces, search.need - sure.mass);
  const massGrain = grainOf(steps.map(({ piece }) => piece.mass)) || 1;
  const valueGrain = grainOf(steps.map(({ piece }) => piece.value)) || 1;
  const need = sure.mass + Math.ceil((search.need - sure.mass) / massGrain) * massGrain;
  const blur = blurOf(pieces);
  let complete = true;

  const promising = (choices: readonly Choice[], { reach, floors }: Decision): Choice[] => {
    const { best } = search;
    const most = best.mass > need + LEEWAY ? best.value : best.value - 1;
    const kept: Choice[] = [];
    const bounds: number[] = [];
    const boundAt = (index: number, short: number): number =>
      index < rates.length ? (rates[index] ?? 0) * short + (floors[index] ?? 0) : -Infinity;
    let index = 0;
    for (const choice of choices) {
      const short = need - choice.mass;
      if (short > reach) break;
      while (boundAt(index + 1, short) >= boundAt(index, short) - blur) index++;
      const more = boundAt(index, short);
      if (choice.value + Math.ceil((more - blur) / valueGrain) * valueGrain > most) continue;
      kept.push(choice);
      bounds.push(choice.value - sure.value + more);
    }
    search.work -= choices.length + 10;
    if (kept.length <= width) return kept;
    complete = false;
    search.work -= kept.length;
    return mostPromising(kept, bounds, width);
  };

  const waiting: Choice[][] = [];
  let choices = [sure];
  for (const [position, step] of steps.entries()) {
    if (search.work < 0) return false;
    choices = promising(merge(choices, waiting[position]), step);
    waiting[position] = [];
    const unfinished: Choice[] = [];
    for (const choice of choices) {
      const longer = adding(choice, step.piece);
      if (longer.mass >= need) offer(longer);
      else unfinished.push(longer);
    }
    waiting[step.skip] = merge(unfinished, waiting[step.skip]);
  }
  return complete;
}
