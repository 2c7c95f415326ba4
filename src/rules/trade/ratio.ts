import { denominatorOf } from "../money.ts";

/** An exact fraction. A price multiplies a value, a share and a rate, which soon outgrows plain whole numbers. */
export interface Ratio {
  readonly top: bigint;
  /** Above 0. */
  readonly bottom: bigint;
}

export const ZERO: Ratio = { top: 0n, bottom: 1n };

function reduced(top: bigint, bottom: bigint): Ratio {
  let [divisor, rest] = [bottom, top < 0n ? -top : top];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return { top: top / divisor, bottom: bottom / divisor };
}

/** The simplest fraction that a number stands for. An effect can make a value NaN, which counts as 0. */
export function ratioOf(value: number): Ratio {
  if (!Number.isFinite(value)) return ZERO;
  const bottom = denominatorOf(value);
  return { top: BigInt(Math.round(value * bottom)), bottom: BigInt(bottom) };
}

export function sum(ratios: readonly Ratio[]): Ratio {
  return ratios.reduce((a, b) => reduced(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom), ZERO);
}

export function times({ top, bottom }: Ratio, factor: number): Ratio {
  const by = ratioOf(factor);
  return reduced(top * by.top, bottom * by.bottom);
}

/** The least whole number that is no less than a ratio. */
export function ceiling({ top, bottom }: Ratio): number {
  return Number(top / bottom + (top % bottom > 0n ? 1n : 0n));
}

export function toNumber({ top, bottom }: Ratio): number {
  return Number(top) / Number(bottom);
}
