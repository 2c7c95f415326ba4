import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRuleset } from "../../src/exchange/ruleset.ts";
import { planInventory } from "../../src/rules/index.ts";
import { burnsAt, isLit, secondsLeft } from "../../src/rules/light/burning.ts";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";

const light = { bright: 1, dim: 2, minutes: 10 };
const uses = { value: 3, max: 3, mass: 1, refillable: true };
const KIT = [
  { _id: "pack", name: "Pack", type: "container" },
  { _id: "torch", name: "Torch", type: "gear", system: { light, quantity: 4 } },
  { _id: "lantern", name: "Lantern", type: "gear", system: { light, uses, quantity: 2 } },
];

const STEP = fc.record({
  kind: fc.constantFrom("light", "light", "extinguish", "move", "merge"),
  holder: fc.constantFrom("a", "a", "b"),
  to: fc.constantFrom("a", "b"),
  place: fc.constantFrom(undefined, "hand", "belt", "back", "ground", "stored", "container"),
  pick: fc.nat(),
  seconds: fc.constantFrom(0, 0, 7, 300, 601, 5000),
});

const lightsIn = (figures) =>
  Object.values(figures).flatMap(({ items }) => items.filter(({ system }) => system?.light));
const fuelIn = (figures, now) =>
  lightsIn(figures).reduce((sum, item) => sum + secondsLeft(item, now) * (item.system.quantity ?? 1), 0);

test("no operation makes or loses fuel, or leaves a light burning where it cannot", () => {
  let [ids, burning] = [0, 0];
  const property = fc.property(fc.array(STEP, { minLength: 10, maxLength: 30 }), (steps) => {
    let [figures, now] = [{ a: { items: KIT }, b: { items: KIT.slice(0, 1) } }, 0];
    for (const { kind, holder, to, place, pick, seconds } of steps) {
      now += seconds;
      const { items } = figures[holder];
      const itemId = items[pick % items.length]?._id;
      const destination = place && { place, containerId: "pack" };
      const holders = Object.entries(figures).map(([key, figure]) => ({ key, figure }));
      const input = { holders, ruleset: RULESETS.combined, newId: () => `new${ids++}`, now };
      const operations = [{ kind, holder, to, itemId, itemIds: [itemId], destination }];
      const { plan } = planInventory(
        input,
        pick % 2 ? operations : [{ kind: "burn", holder }, ...operations],
      );
      if (!plan) continue;
      const after = Object.fromEntries([...plan.drafts].map(([key, draft]) => [key, draft.toFigure()]));
      expect(fuelIn(after, now)).toBe(fuelIn(figures, now));
      for (const item of lightsIn(after).filter(isLit)) {
        expect([item.system.quantity, burnsAt(item, item.system.place)]).toEqual([1, true]);
        burning++;
      }
      figures = after;
    }
  });
  fc.assert(property, { numRuns: 100 });
  expect(burning).toBeGreaterThan(100);
});

test("house rules without a round's length take that of their game", () => {
  const { time: _time, ...stored } = RULESETS.barsoom;
  expect(parseRuleset(stored).ruleset.time.secondsPerRound).toBe(18);
});
