import { finite } from "./figure.ts";

/** From `from` up, each point of penalty takes `step` off MA. */
const TIERS: readonly { from: number; step: number }[] = [
  { from: 28, step: 4 },
  { from: 14, step: 2 },
  { from: 7, step: 1 },
  { from: 0.5, step: 0.5 },
];

/** The highest value on the bar that is not above `ma`. */
function ontoBar(ma: number): number {
  const spacing = ma > 12 ? 2 : ma > 6 ? 1 : 0.5;
  return Math.max(0, Math.floor(ma / spacing) * spacing);
}

/** Steps MA down the bar, one place for each point. An MA that is not on the bar first drops onto it. */
export function applyMaPenalty(ma: number, points: number): number {
  if (!(points >= 0)) throw new RangeError(`Penalty points must be 0 or more, not ${String(points)}.`);
  let result = ontoBar(finite(ma, "MA"));
  let left = Math.floor(points);
  for (const { from, step } of TIERS) {
    if (result < from) continue;
    const taken = Math.min(left, Math.floor((result - from) / step) + 1);
    result -= taken * step;
    left -= taken;
  }
  return result;
}

/** The value from which one point of penalty leads to `ma`. */
export function placeAbove(ma: number): number {
  return ma + (TIERS.find(({ from, step }) => ma + step >= from)?.step ?? 0.5);
}
