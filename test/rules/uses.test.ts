import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { deriveFigure } from "../../src/rules/figure/derive.ts";
import { openContext, planInventory } from "../../src/rules/inventory/plan.ts";
import { isSameThing } from "../../src/rules/inventory/stacks.ts";
import { reversed } from "../../src/rules/inventory/undo.ts";
import { daysOf, takeSupply } from "../../src/rules/inventory/supplies.ts";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";
import { worthOfStack } from "../../src/rules/trade/worth.ts";
import { box, inside, thing, VALA } from "../support/gear.ts";

const ruleset = RULESETS.combined;
const skin = (id, value, system = {}, max = 1) => ({
  ...thing("Skin", {
    mass: 0.5,
    supply: "water",
    uses: { value, max, mass: 4, refillable: true },
    ...system,
  }),
  _id: id,
});
const oil = (system = {}) =>
  thing("Oil", {
    mass: 0.25,
    supply: "fuel",
    uses: { value: 2, max: 2, mass: 1, refillable: false },
    ...system,
  });
const lantern = (system = {}) =>
  thing("Lantern", {
    mass: 2,
    supply: "fuel",
    uses: { value: 0, max: 3, mass: 1, refillable: true },
    ...system,
  });
const gun = (system = {}) =>
  thing("Gun", { mass: 3, place: "hand", ammunition: "Bullet", magazine: { max: 6 }, ...system }, "weapon");
const bullets = (name, quantity, system = {}) =>
  thing(name, { mass: 0.05, quantity, place: "belt", ammunition: "bullet", ...system });

function inputFor(items) {
  let ids = 0;
  return { holders: [{ key: "a", figure: { system: VALA, items } }], ruleset, newId: () => `new${ids++}` };
}

const linesOf = (draft) =>
  [...draft.entries.values()]
    .map(({ item: { name, system } }) => {
      const holds = system.uses?.value ?? system.loaded?.quantity;
      return `${system.quantity ?? 1} ${name}${holds === undefined ? "" : ` (${holds})`}`;
    })
    .sort();

const plan = (items, ...operations) =>
  planInventory(
    inputFor(items),
    operations.map((each) => ({ holder: "a", ...each })),
  );

/** The stacks that are left, or the reason of the refusal. */
function after(items, ...operations) {
  const planned = plan(items, ...operations);
  return planned.ok ? linesOf(planned.plan.drafts.get("a")) : planned.reason;
}

const use = (itemId, quantity?) => ({ kind: "use", itemId, quantity });
const refill = (itemId, sourceId?) => ({ kind: "refill", itemId, sourceId });
const reload = { kind: "reload", itemId: "Gun" };

describe("uses", () => {
  test("weigh", () => {
    const load = (item) => deriveFigure({ system: VALA, items: [item] }, ruleset).load.mass;
    expect([skin("s", 1), skin("s", 0), skin("s", 1, { quantity: 3 })].map(load)).toEqual([4.5, 0.5, 13.5]);
  });

  test("are taken from one item after the other, which is split from its stack", () => {
    expect(after([skin("s", 1)], use("s"))).toEqual(["1 Skin (0)"]);
    expect(after([skin("s", 1, { quantity: 3 })], use("s"), use("s"))).toEqual(["1 Skin (1)", "2 Skin (0)"]);
    expect(after([oil({ quantity: 3 })], use("Oil", 3))).toEqual(["1 Oil (1)", "1 Oil (2)"]);
    expect(after([oil()], use("Oil", 2))).toEqual([]);
  });

  test("that are not there are refused", () => {
    expect(after([skin("s", 0)], use("s"))).toBe("noUsesLeft");
    expect([3, 0.5, 0].map((count) => after([oil()], use("Oil", count)))).toEqual([
      "tooFewUses",
      "badQuantity",
      "badQuantity",
    ]);
  });

  test("keep stacks apart unless they are equal", () => {
    const merge = { kind: "merge", itemId: "a" };
    expect(after([skin("a", 1), skin("b", 0)], merge)).toBe("nothingToMerge");
    expect(after([skin("a", 1), skin("b", 0)], use("a"))).toEqual(["2 Skin (0)"]);
    const reordered = skin("b", 1, { uses: { refillable: true, mass: 4, max: 1, value: 1 } });
    expect(isSameThing(skin("a", 1), reordered)).toBe(true);
  });

  test("never overfill the hands", () => {
    const items = [skin("s", 1, { quantity: 2, place: "hand" }), thing("Sword", { place: "hand" }, "weapon")];
    const held = plan(items, use("s")).plan.drafts.get("a").at("hand");
    expect([...held].map(({ item }) => item.system.uses?.value)).toEqual([undefined, 0]);
  });
});

describe("refilling", () => {
  test("takes water from nothing, and anything else from the same supply as far as it goes", () => {
    expect(after([skin("s", 0, { quantity: 2 })], refill("s"))).toEqual(["2 Skin (1)"]);
    expect(after([lantern(), oil()], refill("Lantern", "Oil"))).toEqual(["1 Lantern (2)"]);
    expect(after([lantern({ quantity: 2 }), oil({ quantity: 2 })], refill("Lantern", "Oil"))).toEqual([
      "1 Lantern (1)",
      "1 Lantern (3)",
    ]);
  });

  test.each([
    ["needsSource", [lantern()], refill("Lantern")],
    ["wrongSource", [lantern(), skin("s", 1)], refill("Lantern", "s")],
    ["wrongSource", [skin("s", 1, {}, 2)], refill("s", "s")],
    ["wrongSource", [lantern(), oil({ burnt: 5, uses: { value: 1, max: 1 } })], refill("Lantern", "Oil")],
    ["notRefillable", [oil()], refill("Oil")],
    ["alreadyFull", [skin("s", 1)], refill("s")],
    [
      "locked",
      [lantern(), box("Box", { closure: "slow", locked: true }), oil(inside("Box"))],
      refill("Lantern", "Oil"),
    ],
    ["overfilled", [box("Pouch", { capacity: 4 }), skin("s", 0, inside("Pouch"))], refill("s")],
    ["overloaded", [skin("s", 0, { quantity: 30 })], refill("s")],
  ])("is refused: %s", (reason, items, operation) => {
    expect(after(items, operation)).toBe(reason);
  });
});

describe("a magazine", () => {
  test("is filled from several stacks of one sort, and one weapon of a stack at a time", () => {
    const items = [
      gun({ quantity: 2, place: "belt" }),
      bullets("Lead", 2),
      bullets("Silver", 9),
      { ...bullets("Lead", 5, { place: "back" }), _id: "More" },
    ];
    expect(after(items, reload)).toEqual(["1 Gun", "1 Gun (6)", "1 Lead", "9 Silver"]);
    expect(after(items, { ...reload, atHand: true })).toEqual(["1 Gun", "1 Gun (2)", "5 Lead", "9 Silver"]);
  });

  test("adds the worth of its rounds to the weapon's", () => {
    const { entries } = plan(
      [gun({ value: 10 }), bullets("Lead", 6, { value: 0.5 })],
      reload,
    ).plan.drafts.get("a");
    expect(worthOfStack(entries.get("Gun"))).toBe(13);
  });

  test("takes the uses of a box as rounds", () => {
    const items = [gun(), bullets("Box", 1, { mass: 1, uses: { value: 10, max: 10, mass: 0.05 } })];
    expect(after(items, reload)).toEqual(["1 Box (4)", "1 Gun (6)"]);
    expect(plan(items, reload).plan.drafts.get("a").load).toBe(4.5);
  });

  test("gives back plain rounds for those that a macro put there", () => {
    const loaded = { quantity: 2, mass: 0.1, round: "" };
    expect(after([gun({ loaded })], { kind: "unload", itemId: "Gun" })).toEqual(["1 Gun", "2 Bullet"]);
  });

  test.each([
    ["noMagazine", [gun({ magazine: null }), bullets("Lead", 2)], [reload]],
    ["noKindOfAmmunition", [gun({ ammunition: "" })], [reload]],
    ["nothingToLoad", [gun(), bullets("Lead", 2, { place: "stored" })], [reload]],
    ["alreadyLoaded", [gun(), bullets("Lead", 9)], [reload, reload]],
    ["otherRounds", [gun(), bullets("Lead", 2), bullets("Silver", 2)], [reload, reload]],
    ["notLoaded", [gun()], [{ kind: "unload", itemId: "Gun" }]],
    ["overfilled", [box("Case", { capacity: 3 }), gun(inside("Case")), bullets("Lead", 6)], [reload]],
  ])("refuses: %s", (reason, items, operations) => {
    expect(after(items, ...operations)).toBe(reason);
  });
});

describe("taking a supply", () => {
  function drink(items, days) {
    const context = openContext(inputFor(items));
    const draft = context.drafts.get("a");
    return { ...takeSupply(context, draft, "water", days), draft, left: linesOf(draft) };
  }

  test("an empty skin does not hide the full ones", () => {
    const { left, short } = drink([skin("empty", 0), skin("full", 1, { quantity: 2 })], 1);
    expect([left, short]).toEqual([["1 Skin (1)", "2 Skin (0)"], 0]);
  });

  test("a beast that needs 2 takes 2, from two skins, the begun one first", () => {
    const { left, taken, short } = drink([skin("full", 3, {}, 3), skin("begun", 1, {}, 3)], 2);
    expect([left, short]).toEqual([["1 Skin (0)", "1 Skin (2)"], 0]);
    expect(taken).toEqual([
      { itemId: "begun", name: "Skin", days: 1 },
      { itemId: "full", name: "Skin", days: 1 },
    ]);
  });

  test("leaves what is kept, locked away, on the ground or stored", () => {
    const places = [{ keep: true }, inside("Box"), { place: "ground" }, { place: "stored" }];
    const items = [
      box("Box", { closure: "slow", locked: true }),
      ...places.map((system, index) => skin(`s${index}`, 1, system)),
    ];
    expect(drink(items, 1)).toMatchObject({ taken: [], short: 1 });
  });

  test("reports just what is gone, and the load falls by its mass", () => {
    const stack = fc.record({ value: fc.nat(3), quantity: fc.nat(3) });
    fc.assert(
      fc.property(fc.array(stack, { maxLength: 5 }), fc.nat(20), (stacks, days) => {
        const items = stacks.map(({ value, quantity }, index) => skin(`s${index}`, value, { quantity }, 3));
        const had = stacks.reduce((sum, { value, quantity }) => sum + value * quantity, 0);
        const { taken, short, draft } = drink(items, days);
        const drunk = taken.reduce((sum, each) => sum + each.days, 0);
        expect([drunk, short, daysOf(draft, "water")]).toEqual([
          Math.min(had, days),
          days - drunk,
          had - drunk,
        ]);
        expect(draft.load).toBe(deriveFigure({ system: VALA, items }, ruleset).load.mass - 4 * drunk);
      }),
    );
  });
});

test("taking a change back reverses only its own gain or loss", () => {
  const skin = (value) => ({ quantity: 1, uses: { value, max: 5, mass: 1, refillable: true } });
  const drinking = { _id: "Skin", before: skin(4), after: skin(2) };
  expect(reversed(drinking, thing("Skin", skin(1)))).toEqual(skin(3));
  expect(reversed(drinking, thing("Skin", skin(5)))).toBeNull();
});
