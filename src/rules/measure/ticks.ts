/**
 * Masses and coin values are summed as whole "ticks", because whole numbers add up the same in any order.
 * Decimals to eight places, and thirds, sevenths, ninths and 256ths, are all whole numbers of ticks.
 */
const TICKS_PER_UNIT = 6_300_000_000;

/** How far a sum can drift when its parts, such as converted kilograms, are not whole numbers of ticks. */
const DRIFT = 2e-8;

export function toTicks(amount: number): number {
  return Math.round(amount * TICKS_PER_UNIT);
}

export function fromTicks(ticks: number): number {
  const amount = ticks / TICKS_PER_UNIT;
  const round = Math.round(amount * 1e4) / 1e4;
  return Math.abs(amount - round) < DRIFT ? round : amount;
}

/** Rounds down, but not for the last bit of a binary fraction: 2.9999999999999996 gives 3. */
export function floorSafely(amount: number): number {
  return Math.floor(amount + 1e-9);
}

/** How many things of `each` pounds fit into `room` pounds. */
export function countThatFits(room: number, each: number): number {
  return each > 0 ? Math.max(0, Math.floor((room + DRIFT) / each)) : Infinity;
}

export function exceeds(amount: number, limit: number): boolean {
  return amount > limit + DRIFT;
}
