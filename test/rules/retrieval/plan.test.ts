import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planRetrieval, RULESETS } from "../../../src/rules/index.ts";

const thing = (_id, type, place, system = {}) => ({ _id, name: _id, type, system: { place, ...system } });
const inside = (_id, type, containerId, system = {}) =>
  thing(_id, type, "container", { containerId, ...system });
const boxed = (place, system) => [thing("box", "container", place, system), inside("it", "gear", "box")];

function outline(items, ruleset?, system = {}) {
  const plan = planRetrieval({ system, items }, "it", ruleset);
  return plan.ok
    ? plan.steps.map(({ kind, itemId, dice }) => `${kind} ${itemId} ${dice}`).join(", ")
    : plan.reason;
}

test("a step has its kind, item, dice and chance", () => {
  expect(planRetrieval({ items: [thing("it", "weapon", "belt")] }, "it")).toEqual({
    ok: true,
    steps: [{ kind: "take", itemId: "it", dice: 3, chance: 0.5 }],
  });
});

test.each([
  ["a weapon on the back", [thing("it", "weapon", "back")], "take it 3"],
  ["gear on the belt", [thing("it", "gear", "belt")], "take it 3"],
  ["an open container on the belt", boxed("belt", { closure: "open" }), "take it 3"],
  ["a quick container on the belt", boxed("belt", { closure: "quick" }), "take it 4"],
  ["a quick container left open", boxed("belt", { closure: "quick", opened: true }), "take it 3"],
  ["a worn container", boxed("worn", { closure: "quick" }), "take it 4"],
  ["an open container in hand", boxed("hand", { closure: "open" }), "take it 1"],
  ["a quick container in hand", boxed("hand", { closure: "quick" }), "take it 2"],
  ["an open container on the ground", boxed("ground", { closure: "open" }), "take it 1"],
  ["a container on the back", boxed("back", { closure: "open" }), "take it null"],
  ["gear on the back", [thing("it", "gear", "back")], "take it null"],
  ["a weapon on the ground", [thing("it", "weapon", "ground")], "take it null"],
  ["clothing that is worn", [thing("it", "clothing", "worn")], "take it null"],
  ["a slow container on the belt", boxed("belt", { closure: "slow" }), "open box null, take it 3"],
  ["a slow container left open", boxed("ground", { closure: "slow", opened: true }), "take it 1"],
  ["a lock", boxed("ground", { closure: "slow", locked: true, lockDice: 4 }), "open box 4, take it 1"],
  [
    "a lock that is not locked",
    boxed("ground", { closure: "slow", lockDice: 4 }),
    "open box null, take it 1",
  ],
  ["a lock with no roll", boxed("belt", { closure: "quick", locked: true }), "locked"],
  ["an easy hiding place", [thing("it", "gear", "hidden")], "take it 4"],
  [
    "a hard hiding place",
    [thing("it", "gear", "hidden", { concealment: "slow" })],
    "open it null, take it 3",
  ],
  [
    "an uncovered item",
    [thing("it", "gear", "hidden", { concealment: "slow", uncovered: true })],
    "take it 3",
  ],
  ["a hidden open container", boxed("hidden", { closure: "open" }), "take it 4"],
  ["a hidden slow container", boxed("hidden", { closure: "slow" }), "open box null, take it 3"],
  [
    "a container that is hard to reach",
    boxed("hidden", { closure: "quick", concealment: "slow" }),
    "open box null, take it 3",
  ],
  ["a stored container", boxed("stored", {}), "outOfReach"],
  ["the hand", [thing("it", "gear", "hand")], "inHand"],
  ["an empty stack", [thing("it", "gear", "belt", { quantity: 0 })], "noneLeft"],
  ["a container that is missing", [inside("it", "gear", "gone")], "take it null"],
  ["nowhere", [], "itemMissing"],
])("from %s", (_name, items, steps) => {
  expect(outline(items)).toBe(steps);
});

describe("nested containers", () => {
  const nest = (outer = {}, inner = {}) => [
    thing("pack", "container", "back", outer),
    inside("pouch", "container", "pack", { closure: "quick", ...inner }),
    inside("it", "gear", "pouch"),
  ];

  test("go outermost first, and each inner one counts as in front", () => {
    expect(outline(nest())).toBe("take pouch null, take it 2");
    expect(outline(nest({ closure: "slow" }, { closure: "slow" }))).toBe(
      "open pack null, take pouch null, open pouch null, take it 1",
    );
  });

  test("start from one that has been reached, unless it has been shut in since", () => {
    expect(outline(nest({}, { uncovered: true }))).toBe("take it 2");
    expect(outline(nest({ closure: "slow" }, { uncovered: true }))).toBe(
      "open pack null, take pouch null, take it 2",
    );
  });

  test("take each level once and end with the item, however they are arranged", () => {
    const level = fc.record({ closure: fc.constantFrom("open", "quick", "slow"), opened: fc.boolean() });
    const place = fc.constantFrom("belt", "worn", "back", "hand", "ground", "hidden");
    fc.assert(
      fc.property(place, fc.array(level, { minLength: 1, maxLength: 16 }), (top, levels) => {
        const boxes = levels.map((system, n) =>
          n ? inside(`c${n}`, "container", `c${n - 1}`, system) : thing("c0", "container", top, system),
        );
        const { steps } = planRetrieval({ items: [...boxes, inside("it", "gear", boxes.at(-1)._id)] }, "it");
        const ids = (kind) => steps.filter((step) => step.kind === kind).map(({ itemId }) => itemId);
        expect(ids("take")).toEqual([...boxes.slice(1).map(({ _id }) => _id), "it"]);
        expect(ids("open")).toEqual(
          boxes.filter(({ system }) => system.closure === "slow" && !system.opened).map(({ _id }) => _id),
        );
      }),
    );
  });
});

test("readying needs a free hand, two for a two-handed weapon, and none for ammunition", () => {
  const torch = thing("torch", "gear", "hand");
  const full = [torch, thing("sword", "weapon", "hand")];
  expect(outline([torch, thing("it", "weapon", "belt", { twoHanded: true })])).toBe("noFreeHand");
  expect(outline([...full, thing("it", "gear", "belt")])).toBe("noFreeHand");
  expect(outline([...full, thing("it", "gear", "belt")], undefined, { hands: 4 })).toBe("take it 3");
  expect(outline([...full, thing("it", "gear", "belt", { ammunition: "arrow" })])).toBe("take it 3");
});

test("the ruleset says whether there are dice, and whether some results are automatic", () => {
  const items = [thing("it", "weapon", "belt")];
  const stepOf = (ruleset) =>
    planRetrieval({ system: { abilities: { dexterity: 18 } }, items }, "it", ruleset).steps[0];
  expect(stepOf(RULESETS.combined)).toMatchObject({ dice: 3, chance: 1 });
  expect(stepOf(RULESETS.hex)).toMatchObject({ dice: 3, chance: 206 / 216 });
  expect(stepOf(RULESETS.barsoom)).toMatchObject({ dice: null, chance: 1 });
  expect(stepOf(RULESETS.metric)).toMatchObject({ dice: null, chance: 1 });
});

test("the odds are against adjDX", () => {
  const items = [thing("it", "weapon", "belt"), thing("mail", "armor", "worn", { armorPenalty: -2 })];
  expect(planRetrieval({ items }, "it").steps[0].chance).toBe(56 / 216);
});
