import fc from "fast-check";
import { expect, test } from "vitest";
import { findFilledStack, findMisfit } from "../../src/rules/inventory/faults.ts";
import { Inventory } from "../../src/rules/inventory/inventory.ts";
import { planRepair } from "../../src/rules/inventory/repair.ts";

const anyItem = fc.record({
  type: fc.constantFrom("gear", "weapon", "armor", "container"),
  system: fc.record({
    quantity: fc.nat(3),
    place: fc.constantFrom("hand", "worn", "back", "container", "container"),
    containerId: fc.nat(7).map(String),
    twoHanded: fc.boolean(),
    shield: fc.boolean(),
    halfDrawn: fc.constantFrom(false, false, false, true),
  }),
});

test("a repair leaves any inventory sound, with as many of each thing, and has nothing to do a second time", () => {
  const countsIn = (items) => {
    const counts = {};
    for (const { name, system } of items) counts[name] = (counts[name] ?? 0) + system.quantity;
    return counts;
  };
  fc.assert(
    fc.property(fc.array(anyItem, { maxLength: 8 }), fc.nat(4), (drawn, hands) => {
      const items = drawn.map((item, index) => ({ ...item, _id: String(index), name: `Thing ${index}` }));
      let id = 0;
      const repair = (list) => planRepair({ system: { hands }, items: list }, () => `new${id++}`);
      const edited = repair(items).map(({ entry }) => entry.item);
      const repaired = [...new Map([...items, ...edited].map((item) => [item._id, item])).values()];

      const [empty, after] = [[], repaired].map((list) => new Inventory({ system: { hands }, items: list }));
      expect([findFilledStack(empty, after), findMisfit(empty, after)]).toEqual([null, null]);
      expect(countsIn(repaired)).toEqual(countsIn(items));
      expect(repair(repaired)).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});
