import { expect, test } from "vitest";
import { chanceOf } from "../../../src/rules/index.ts";

function totalsOf(dice: number): number[] {
  return dice === 0
    ? [0]
    : totalsOf(dice - 1).flatMap((total) => [1, 2, 3, 4, 5, 6].map((face) => total + face));
}

const AUTOMATIC = { 2: { wins: 2, fails: 12 }, 3: { wins: 5, fails: 16 }, 4: { wins: 8, fails: 20 } };

test.each([1, 2, 3, 4, 5, 6])("the odds of %i dice equal a full enumeration", (dice) => {
  const totals = totalsOf(dice);
  const { wins = -1, fails = 99 } = AUTOMATIC[dice] ?? {};
  for (let target = -3; target <= 40; target++) {
    const share = (succeeds) => totals.filter(succeeds).length / totals.length;
    expect(chanceOf(dice, target)).toBe(share((total) => total <= target));
    expect(chanceOf(dice, target, true)).toBe(
      share((total) => total <= wins || (total < fails && total <= target)),
    );
  }
});

test("the odds of the hardest lock are exact at both ends", () => {
  expect([19, 20, 119, 120].map((target) => chanceOf(20, target))).toEqual(
    [0, 6 ** -20, (6 ** 20 - 1) / 6 ** 20, 1].map((x) => expect.closeTo(x, 20)),
  );
});
