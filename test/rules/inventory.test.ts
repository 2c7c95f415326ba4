import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { deriveFigure, RULESETS } from "../../src/rules/index.ts";
import { coverSum, makeSum } from "../../src/rules/inventory/make-change.ts";
import { purseTotal } from "../../src/rules/inventory/coins.ts";
import { Inventory } from "../../src/rules/inventory/inventory.ts";
import { bySort } from "../../src/rules/inventory/order.ts";
import { planInventory } from "../../src/rules/inventory/plan.ts";
import { stageWrites } from "../../src/rules/inventory/writes.ts";
import { box, inside, thing, VALA } from "../support/gear.ts";

function plan(items, operations, { system = {}, other = [] } = {}) {
  let ids = 0;
  const holders = [
    { key: "a", figure: { system, items } },
    { key: "b", figure: { items: other } },
  ];
  const setting = { holders, ruleset: RULESETS.combined, newId: () => `new${ids++}` };
  return planInventory(
    setting,
    operations.map((operation) => ({ holder: "a", ...operation })),
  );
}

const move = (id, to, more = {}) => ({
  kind: "move",
  itemIds: [id],
  destination: typeof to === "string" ? { place: to } : to,
  ...more,
});
const after = (outcome, key = "a") =>
  outcome.plan.drafts
    .get(key)
    .toFigure()
    .items.map(({ name, system }) => [name, system.containerId ?? system.place, system.quantity ?? 1]);

describe("containers", () => {
  test("capacity holds for every enclosing container, by true mass", () => {
    const items = [
      box("Pack", { capacity: 10 }),
      box("Bag", { fixedMass: 1, ...inside("Pack") }),
      thing("Ore", { mass: 4, quantity: 3 }),
    ];
    expect(plan(items, [move("Ore", inside("Bag"))])).toMatchObject({
      reason: "overCapacity",
      details: { container: "Pack", fits: 2 },
    });
  });

  test("a full pack lets its contents be rearranged", () => {
    const items = [
      box("Pack", { capacity: 5 }),
      box("Bag", inside("Pack")),
      thing("Ore", { mass: 5, ...inside("Pack") }),
    ];
    expect(after(plan(items, [move("Ore", inside("Bag"))]))).toContainEqual(["Ore", "Bag", 1]);
  });

  test("ten stacks of 200 g fill a bag of 2 kg", () => {
    const kilos = (count) => count / 0.45359237;
    const rice = Array.from({ length: 10 }, (_, index) => thing(`Rice ${index}`, { mass: kilos(0.2) }));
    const operations = rice.map(({ _id }) => move(_id, inside("Bag")));
    expect(plan([box("Bag", { capacity: kilos(2) }), ...rice], operations).ok).toBe(true);
  });

  test("they nest 16 deep and no deeper", () => {
    const chain = Array.from({ length: 16 }, (_, index) =>
      box(`${index}`, index ? inside(`${index - 1}`) : {}),
    );
    const items = [...chain, box("Extra"), thing("Gem")];
    expect(plan(items, [move("Gem", inside("15"))]).ok).toBe(true);
    expect(plan(items, [move("Extra", inside("14"))]).ok).toBe(true);
    expect(plan(items, [move("Extra", inside("15"))]).reason).toBe("tooDeep");
    expect(plan(items, [move("0", inside("Extra"))]).reason).toBe("tooDeep");
  });

  test("filling one of a stack of containers sets the others aside", () => {
    const outcome = plan([box("Sack", { quantity: 3 }), thing("Gem")], [move("Gem", inside("Sack"))]);
    expect(after(outcome)).toEqual([
      ["Sack", undefined, 1],
      ["Gem", "Sack", 1],
      ["Sack", undefined, 2],
    ]);
    const filled = [box("Sack"), thing("Gem", inside("Sack"))];
    expect(plan(filled, [{ kind: "setQuantity", itemId: "Sack", quantity: 2 }]).reason).toBe("filledStack");
  });

  test("a lock keeps things in and out, but the box can be carried off", () => {
    const items = [box("Box", { closure: "slow", locked: true }), thing("Gem", inside("Box")), thing("Key")];
    const refused = [
      move("Gem", "belt"),
      move("Key", inside("Box")),
      { kind: "setState", itemIds: ["Box"], state: { opened: true } },
    ];
    expect(refused.map((operation) => plan(items, [operation]).reason)).toEqual([
      "locked",
      "locked",
      "locked",
    ]);
    expect(plan(items, [move("Box", "hand")]).ok).toBe(true);
  });

  test("a deleted container's contents stay where it was, or go with it", () => {
    const items = [box("Pack"), box("Bag", inside("Pack")), thing("Gem", inside("Bag"))];
    const remove = (contents) =>
      after(plan(items, [{ kind: "delete", itemIds: ["Bag"], contents }])).map(([name, where]) => [
        name,
        where,
      ]);
    expect(remove("keep")).toEqual([
      ["Pack", undefined],
      ["Gem", "Pack"],
    ]);
    expect(remove("delete")).toEqual([["Pack", undefined]]);
  });

  test("moving one member of a stored loop mends the loop", () => {
    const outcome = plan([box("A", inside("B")), box("B", inside("A"))], [move("B", inside("A"))]);
    expect(after(outcome)).toEqual([
      ["A", "back", 1],
      ["B", "A", 1],
    ]);
  });
});

describe("the body", () => {
  const weapon = (name, system = {}) => thing(name, { place: "belt", ...system }, "weapon");

  test("hands limit what is held", () => {
    const items = [
      weapon("Sword", { place: "hand" }),
      weapon("Bow", { twoHanded: true }),
      thing("Arrow", { ammunition: "arrow" }),
    ];
    expect(plan(items, [move("Bow", "hand")])).toMatchObject({
      reason: "noFreeHand",
      details: { needed: 2, free: 1 },
    });
    expect(plan(items, [move("Bow", "hand"), move("Arrow", "hand")], { system: { hands: 3 } }).ok).toBe(true);
  });

  test("one weapon of a stack goes to the hand", () => {
    expect(after(plan([weapon("Knife", { quantity: 3 })], [move("Knife", "hand")]))).toEqual([
      ["Knife", "belt", 2],
      ["Knife", "hand", 1],
    ]);
  });

  test("one suit of armor is worn at a time", () => {
    const items = [thing("Mail", { place: "worn" }, "armor"), thing("Plate", {}, "armor")];
    expect(plan(items, [move("Plate", "worn")])).toMatchObject({
      reason: "oneSuit",
      details: { name: "Mail" },
    });
    expect(plan(items, [move("Mail", "back"), move("Plate", "worn")]).ok).toBe(true);
  });

  test("what is taken on past the last band lands on the ground", () => {
    const outcome = plan([], [{ kind: "add", items: [thing("Ingot", { mass: 20, quantity: 3 })] }], {
      system: VALA,
    });
    expect(after(outcome)).toEqual([
      ["Ingot", "back", 2],
      ["Ingot", "ground", 1],
    ]);
    expect(outcome.plan.notices).toMatchObject([{ code: "leftOnGround", details: { quantity: 1 } }]);
    expect(
      plan([thing("Anvil", { mass: 51, place: "ground" })], [move("Anvil", "back")], { system: VALA }).reason,
    ).toBe("tooHeavy");
  });

  test("an overburdened figure can still rearrange", () => {
    expect(after(plan([thing("Anvil", { mass: 90 })], [move("Anvil", "hand")], { system: VALA }))).toEqual([
      ["Anvil", "hand", 1],
    ]);
  });
});

describe("stacks", () => {
  test("things that differ in anything but place and number do not merge", () => {
    const arrows = (id, more) => ({ ...thing("Arrow", { quantity: 5, ...more }), _id: id });
    const merged = (other) =>
      after(plan([arrows("x", { place: "belt" }), other], [move("y", "belt")])).length === 1;
    expect([
      merged(arrows("y")),
      merged(arrows("y", { value: 9 })),
      merged({ ...arrows("y"), signature: "flaming" }),
    ]).toEqual([true, false, false]);
  });

  test.each([0, -1, 1.5, NaN, "2", 6])("%j cannot be moved from a stack of 5", (quantity) => {
    expect(plan([thing("Nail", { quantity: 5 })], [move("Nail", "belt", { quantity })]).reason).toMatch(
      /badQuantity|notEnough/,
    );
  });

  test("a split creates one stack and takes from the other", () => {
    const { plan: split } = plan(
      [thing("Nail", { quantity: 5 })],
      [{ kind: "split", itemId: "Nail", quantity: 2 }],
    );
    const [{ creates, updates }] = stageWrites(split);
    expect(creates).toMatchObject([{ system: { quantity: 2 } }]);
    expect(updates.map(({ system }) => system.quantity)).toEqual([3]);
  });

  test("an item is sorted in front of another, whether or not there is a gap", () => {
    for (const gap of [0, 100]) {
      const items = ["A", "B", "C"].map((name, index) => ({ ...thing(name), sort: index * gap }));
      const draft = plan(items, [move("C", "back", { beforeId: "B" })]).plan.drafts.get("a");
      expect([...draft.entries.values()].sort(bySort).map(({ id }) => id)).toEqual(["A", "C", "B"]);
    }
  });
});

describe("coins", () => {
  const coin = (value, quantity = 1) => thing(`Coin ${value}`, { value, quantity, mass: 0.01 }, "coin");

  test("paying takes exactly the price, with change from the mint", () => {
    const purses = fc.tuple(fc.nat(6), fc.nat(12), fc.nat(30));
    fc.assert(
      fc.property(purses, fc.integer({ min: 1, max: 3000 }), (counts, tenths) => {
        const items = [50, 10, 0.1].map((value, index) => coin(value, counts[index]));
        const have = counts[0] * 500 + counts[1] * 100 + counts[2];
        const outcome = plan(items, [{ kind: "pay", amount: tenths / 10, mint: [coin(1), coin(0.1)] }]);
        expect(outcome.ok ? purseTotal(outcome.plan.drafts.get("a")) : outcome.reason).toBe(
          tenths > have ? "cannotPay" : (have - tenths) / 10,
        );
      }),
      { numRuns: 300 },
    );
  });

  test("with no coin for the change, nothing is paid", () => {
    expect(plan([coin(50)], [{ kind: "pay", amount: 7 }]).reason).toBe("noChange");
  });

  test("an exact sum is found where taking large coins first fails", () => {
    const coins = [
      { worth: 50, count: 1 },
      { worth: 20, count: 3 },
    ];
    expect([makeSum(coins, 60), makeSum(coins, 30), coverSum(coins, 30), coverSum(coins, 111)]).toEqual([
      [0, 3],
      null,
      [0, 2],
      null,
    ]);
  });
});

test("a draft's running load always equals the load derived afresh", () => {
  const places = ["hand", "worn", "belt", "back", "ground", "stored"];
  const items = [
    box("0", { mass: 2, capacity: 30 }),
    box("1", { mass: 1, fixedMass: 3 }),
    box("2", { mass: 0.5, quantity: 2, capacity: 4 }),
    thing("3", { mass: 0.1, quantity: 30 }),
    thing("4", { mass: 4 }, "clothing"),
    thing("5", { mass: 20, quantity: 2 }, "armor"),
  ];
  const id = fc.constantFrom("0", "1", "2", "3", "4", "5");
  const destination = fc.oneof(fc.constantFrom(...places), fc.constantFrom("0", "1", "2").map(inside));
  const step = fc.tuple(id, destination, fc.constantFrom(undefined, 1));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: "max" }), (steps) => {
      let current = items;
      for (const [turn, [itemId, to, quantity]] of steps.entries()) {
        const outcome = plan(current, [move(itemId, to, { quantity })], { system: VALA });
        if (!outcome.ok) continue;
        const draft = outcome.plan.drafts.get("a");
        expect(draft.load).toBe(deriveFigure(draft.toFigure()).load.mass);
        expect(draft.totalMass).toBe(new Inventory({ items }).totalMass);
        current = draft
          .toFigure()
          .items.map((item) => ({ ...item, _id: item._id.replace("new", `made${turn}-`) }));
      }
    }),
    { numRuns: 200 },
  );
});
