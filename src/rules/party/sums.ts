import { gcd } from "../measure/gcd.ts";
import { toTicks } from "../measure/ticks.ts";

/** Masses that differ by less than this count as equal. The load bands allow more, so a plan never crosses one. */
export const LEEWAY_TICKS: number = toTicks(1e-8);

/**
 * A limit in pounds, as the ticks that a planner may fill. Above about a million pounds, a sum of ticks is rounded and
 * depends on its order. So the limit is lowered by a fraction that is larger than any such rounding.
 */
export function usableTicks(limit: number): number {
  return Math.ceil(toTicks(limit) * (1 - 2 ** -46)) + LEEWAY_TICKS;
}

/** The greatest common divisor, and so the smallest step between sums of the amounts. It is 0 if all are 0. */
export function grainOf(amounts: readonly number[]): number {
  return amounts.reduce(gcd, 0);
}

export function sumOf<Each>(list: readonly Each[], amount: (each: Each) => number): number {
  return list.reduce((sum, each) => sum + amount(each), 0);
}

/** How many things of `each` ticks fit into `room` ticks. */
export function fitting(room: number, each: number): number {
  return each > 0 ? Math.max(0, Math.floor(room / each)) : Infinity;
}
