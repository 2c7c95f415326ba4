import { gcd } from "../measure/gcd.ts";
import { toTicks } from "../measure/ticks.ts";

/** Masses this close, in ticks, count as equal. It is less than what the load bands themselves forgive. */
export const LEEWAY: number = toTicks(1e-8);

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
