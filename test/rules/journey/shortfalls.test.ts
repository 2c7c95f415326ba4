import fc from "fast-check";
import { expect, it } from "vitest";
import { coverShortfalls } from "../../../src/rules/trade/shortfalls.ts";
import { coin } from "../../support/shops.ts";

const mintOf = (...values) => values.map((value) => coin("Coin", value, 1));

it("takes what a member lacks from whoever has most left, and then from the next", () => {
  const accounts = [
    { has: 9, owes: 7 },
    { has: 5, owes: 1.3 },
    { has: 0.1, owes: 4.1 },
  ];
  expect(coverShortfalls(accounts, mintOf(0.1)).contributions).toEqual([
    { from: 1, to: 2, amount: 3.7 },
    { from: 0, to: 2, amount: 0.3 },
  ]);
});

it("lets everyone pay if the party can, and takes no more than is lacking", () => {
  const counts = fc.array(fc.tuple(fc.nat(400), fc.nat(300)), { minLength: 1 });
  fc.assert(
    fc.property(counts, fc.constantFrom(10, 12, 240), (coins, parts) => {
      const accounts = coins.map(([has, owes]) => ({ has: has / parts, owes: owes / parts }));
      const covered = coverShortfalls(accounts, mintOf(1 / parts));
      const left = coins.map(([has, owes]) => has - owes);
      const total = left.reduce((sum, each) => sum + each);
      if (total < 0) {
        expect(covered.details.money).toBe(-total / parts);
        return;
      }
      for (const { from, to, amount } of covered.contributions) {
        left[from] -= Math.round(amount * parts);
        left[to] += Math.round(amount * parts);
      }
      for (const [member, [has, owes]] of coins.entries())
        expect(has < owes ? left[member] === 0 : left[member] >= 0).toBe(true);
    }),
  );
});

it("passes only sums that the coins make", () => {
  const accounts = [
    { has: 10, owes: 5 },
    { has: 4, owes: 5 },
  ];
  expect(coverShortfalls(accounts, mintOf(2, 5)).contributions).toEqual([{ from: 0, to: 1, amount: 2 }]);
});
