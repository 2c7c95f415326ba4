import { gcd } from "../measure/gcd.ts";
import { toTicks } from "../measure/ticks.ts";

/** Masses this close, in ticks, count as equal. It is less than what the load bands themselves forgive. */
export const LEEWAY: number = toTicks(1e-8);

/**
 * The ticks that a planner may fill, of a limit in pounds. Past about a million pounds, sums of ticks are rounded, and
 * differently in another order. So a plan keeps clear of such a limit by more than the rounding can come to.
 */
export function usableTicks(limit: number): number {
  return Math.ceil(toTicks(limit) * (1 - 2 ** -46)) + LEEWAY;
}

/** What every sum of these amounts is a multiple of; 0 if all of them are 0. */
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
