import fc from "fast-check";
import { expect, test } from "vitest";
import { purseTotal } from "../../src/rules/inventory/coins.ts";
import { planInventory } from "../../src/rules/inventory/plan.ts";
import { totalWorth, worthOf } from "../../src/rules/money.ts";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";
import { thing } from "../support/gear.ts";

const coin = (value, quantity = 1) => thing(`Coin ${value}`, { value, quantity }, "coin");

test("any ratio is exact", () => {
  expect([worthOf(1 / 12, 1200), worthOf(0.1, 3), totalWorth([coin(1 / 12, 6), coin(0.1, 5)])]).toEqual([
    100, 0.3, 1,
  ]);
  const whole = fc.integer({ min: 1, max: 1000 });
  fc.assert(
    fc.property(whole, whole, whole, (numerator, denominator, times) => {
      const stack = coin(numerator / denominator, denominator * times);
      expect(totalWorth([stack])).toBe(numerator * times);
    }),
  );
});

test("values that are no simple ratio still add up closely", () => {
  const values = [Math.PI, Math.SQRT2, 1 / 997, 1 / 991, 1 / 983, 0, 1e9];
  expect(totalWorth(values.map((value) => coin(value)))).toBeCloseTo(
    values.reduce((a, b) => a + b),
    3,
  );
});

test("paying in pounds, shillings and pence takes exactly the price", () => {
  const mint = [20, 1, 1 / 12, 1 / 48].map((value) => coin(value));
  const counts = fc.array(fc.nat(30), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(counts, fc.integer({ min: 1, max: 20_000 }), (quantities, farthings) => {
      const items = mint.map(({ system }, index) => coin(system.value, quantities[index]));
      const have = [960, 48, 4, 1].reduce((sum, each, index) => sum + each * quantities[index], 0);
      let id = 0;
      const outcome = planInventory(
        { holders: [{ key: "a", figure: { items } }], ruleset: RULESETS.combined, newId: () => `new${id++}` },
        [{ kind: "pay", holder: "a", amount: farthings / 48, mint }],
      );
      expect(outcome.ok ? purseTotal(outcome.plan.drafts.get("a")) : outcome.reason).toBe(
        have >= farthings ? (have - farthings) / 48 : "cannotPay",
      );
    }),
  );
});
