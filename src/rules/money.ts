import { field, type FigureItem, quantityOf } from "./figure/item.ts";
import { gcd } from "./measure/gcd.ts";

/** One kind of coin that a world counts in, and makes change in. */
export interface Denomination {
  name: string;
  abbreviation: string;
  value: number;
  /** Pounds, each. */
  mass: number;
  img?: string;
  description?: string;
}

/** The most parts that a unit of value is divided into. It keeps the parts of a hoard within whole numbers. */
const MOST_PARTS = 1e8;
const LARGEST_DENOMINATOR = 1e6;
/** A value that is no ratio of small numbers counts to four decimal places. */
const DECIMAL_PARTS = 1e4;

/** The denominator of the simplest ratio that a number stands for: 12 for 1/12, which no binary fraction equals. */
export function denominatorOf(value: number): number {
  let [previous, denominator, rest] = [0, 1, value];
  // The denominators of a continued fraction, each of which comes closer to the value.
  while (denominator <= LARGEST_DENOMINATOR) {
    const numerator = value * denominator;
    if (Math.abs(numerator - Math.round(numerator)) <= Math.abs(numerator) * 1e-13) return denominator;
    rest = 1 / (rest - Math.floor(rest));
    [previous, denominator] = [denominator, Math.floor(rest) * denominator + previous];
  }
  return DECIMAL_PARTS;
}

/**
 * Into how many parts a unit must be divided for each of the values to be a whole number of them, so that sums of
 * them are exact. If that takes too many, the later values are the ones that get rounded.
 */
export function commonParts(values: Iterable<number>): number {
  let parts = 1;
  for (const value of new Set(values)) {
    const denominator = denominatorOf(value);
    const finer = (parts / gcd(parts, denominator)) * denominator;
    parts = finer <= MOST_PARTS ? finer : parts * Math.floor(MOST_PARTS / parts);
  }
  return parts;
}

/** The values of some coins as whole numbers, where a unit has so many `parts`. Worthless coins are left out. */
export function coinageOf(mint: readonly FigureItem[]): { parts: number; worths: number[] } {
  const values = mint.map((coin) => field(coin, "value"));
  const parts = commonParts(values);
  return { parts, worths: values.map((value) => Math.round(value * parts)).filter((worth) => worth > 0) };
}

/** The exact worth of a number of things of one value. */
export function worthOf(value: number, quantity: number): number {
  const parts = denominatorOf(value);
  return (Math.round(value * parts) * quantity) / parts;
}

/** The exact worth of some stacks. It counts a container's contents only if they are listed too. */
export function totalWorth(items: readonly FigureItem[]): number {
  const parts = commonParts(items.map((item) => field(item, "value")));
  return (
    items.reduce((sum, item) => sum + Math.round(field(item, "value") * parts) * quantityOf(item), 0) / parts
  );
}

/** Whether two values are the same ratio. */
export function isSameValue(a: number, b: number): boolean {
  return worthOf(a, 1) === worthOf(b, 1);
}
