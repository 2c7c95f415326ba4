import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { backgroundCode } from "../../src/rules/figure/background.ts";
import { placeAbove } from "../../src/rules/figure/ma-bar.ts";
import { applyMaPenalty, deriveFigure, explainFigure, RULESETS } from "../../src/rules/index.ts";
import { box, inside, thing, VALA, VALAS_GEAR } from "../support/gear.ts";

const massOf = (items, ruleset = RULESETS.combined) => deriveFigure({ items }, ruleset).load.mass;
const carrying = (mass, system = VALA, ruleset = RULESETS.combined) =>
  deriveFigure({ system, items: [thing("Load", { mass })] }, ruleset);
const armor = (system) => thing("Armor", { place: "worn", ...system }, "armor");

describe("load", () => {
  test("WA is the square of the truncated average of Strength and Size", () => {
    expect(carrying(0, { abilities: { strength: 12 }, size: 5 }).load.allowance).toBe(64);
    expect(carrying(0).load.allowance).toBe(25);
    expect(deriveFigure({}).load.allowance).toBe(49);
    expect(carrying(0, { ...VALA, carryMultiplier: 4 }).load.allowance).toBe(100);
  });

  test("Vala carries 12 unencumbered, and with 300 silver 15, encumbered", () => {
    expect(deriveFigure({ system: VALA, items: VALAS_GEAR }).load).toEqual({
      mass: 12,
      allowance: 25,
      state: "unencumbered",
    });
    const items = [...VALAS_GEAR, thing("Silver", { mass: 0.01, quantity: 300 }, "coin")];
    expect(deriveFigure({ system: VALA, items }).load).toEqual({
      mass: 15,
      allowance: 25,
      state: "encumbered",
    });
  });

  test.each([
    [12.5, "unencumbered"],
    [12.51, "encumbered"],
    [25, "encumbered"],
    [25.01, "heavilyEncumbered"],
    [50, "heavilyEncumbered"],
    [50.01, "overburdened"],
  ])("Vala at %d is %s", (mass, state) => expect(carrying(mass).load.state).toBe(state));

  test.each([
    [125, 0.1, 12.5],
    [3, 1 / 3, 1],
    [300, 0.01, 3],
    [11, 1 / 11, 1],
    [10_000, 0.07, 700],
  ])("%d items of %d weigh exactly %d", (length, mass, total) => {
    expect(massOf(Array.from({ length }, (_, index) => thing(`${index}`, { mass })))).toBe(total);
    expect(massOf([thing("Stack", { mass, quantity: length })])).toBe(total);
  });

  test("a total is the same in any order", () => {
    const masses = fc.array(fc.double({ min: 0, max: 500, noNaN: true }), { maxLength: 40 });
    fc.assert(
      fc.property(masses, (list) => {
        const items = list.map((mass, index) => thing(`${index}`, { mass }));
        expect(massOf(items.toReversed())).toBe(massOf(items));
      }),
    );
  });

  test("the ground, storage, skills and worn clothing add nothing", () => {
    const cloak = (place) => [thing("Cloak", { mass: 4, place }, "clothing")];
    expect(
      massOf([box("Pack", { mass: 2, place: "ground" }), thing("Rope", { mass: 9, ...inside("Pack") })]),
    ).toBe(0);
    expect(massOf([thing("Anvil", { mass: 90, place: "stored" }), thing("Swim", { mass: 1 }, "skill")])).toBe(
      0,
    );
    expect([massOf(cloak("worn")), massOf(cloak("back")), massOf(cloak("worn"), RULESETS.hex)]).toEqual([
      0, 4, 4,
    ]);
  });

  test("a container of fixed mass weighs just that, nested or not", () => {
    const bag = (where) => [
      box("Bag", { mass: 1, fixedMass: 5, ...where }),
      thing("Ore", { mass: 80, ...inside("Bag") }),
    ];
    expect(massOf(bag({}))).toBe(5);
    expect(massOf([...bag(inside("Pack")), box("Pack", { mass: 2 })])).toBe(7);
  });

  test("with any links between containers, however broken, each item counts once", () => {
    const links = fc.array(fc.tuple(fc.boolean(), fc.nat(14)), { maxLength: 12 });
    fc.assert(
      fc.property(links, (list) => {
        const items = list.map(([holds, parent], index) =>
          thing(`${index}`, { mass: 2 ** index, ...inside(`${parent}`) }, holds ? "container" : "gear"),
        );
        expect(massOf(items)).toBe(2 ** list.length - 1);
      }),
      { numRuns: 500 },
    );
  });

  test("a chain of 10,000 containers does not overflow the stack", () => {
    expect(
      massOf(
        Array.from({ length: 10_000 }, (_, index) => box(`${index}`, { mass: 1, ...inside(`${index + 1}`) })),
      ),
    ).toBe(10_000);
  });

  test("a mass that is no number is an error, never a load", () => {
    expect(() => massOf([thing("Odd", { mass: "heavy" })])).toThrow(/Odd must be numbers/);
  });

  test.each([
    [40, 10, 10],
    [60, 8, 10],
    [80, 6, 9],
    [150, 4, 8],
    [151, 0, 8],
  ])("by Strength 10, a load of %d leaves MA %d and adjDX %d", (mass, ma, adjDex) =>
    expect(carrying(mass, {}, RULESETS.hex)).toMatchObject({ adjDex, movement: { ma } }),
  );
});

describe("AP", () => {
  test.each([0, -1, -2])("AP %d falls by 3 past WA", (armorPenalty) => {
    const derived = deriveFigure({ system: VALA, items: [armor({ armorPenalty, mass: 26 })] });
    expect(derived).toMatchObject({ armorPenalty: armorPenalty - 3, adjDex: 7 + armorPenalty });
  });

  test("armor counts when worn and a shield when in hand", () => {
    const penalty = (system) =>
      deriveFigure({ items: [armor({ armorPenalty: -2, ...system })] }).armorPenalty;
    expect([
      penalty({}),
      penalty({ place: "back" }),
      penalty({ place: "hand" }),
      penalty({ quantity: 0 }),
    ]).toEqual([-2, 0, 0, 0]);
    expect([penalty({ shield: true }), penalty({ shield: true, place: "hand" })]).toEqual([0, -2]);
  });

  test("a DEX penalty of the armor's own stands in for its AP", () => {
    const figure = {
      system: { modifiers: { dexterity: 2 } },
      items: [armor({ armorPenalty: -4, dexPenalty: -3 })],
    };
    expect(deriveFigure(figure)).toMatchObject({ armorPenalty: -4, adjDex: 9 });
  });
});

describe("the MA bar", () => {
  const steps = (ma, length) => Array.from({ length }, (_, points) => applyMaPenalty(ma, points));
  const onBar = fc.integer({ min: 0, max: 200 }).map((half) => applyMaPenalty(half / 2, 0));

  test("steps as the text does", () => {
    expect(steps(40, 5)).toEqual([40, 36, 32, 28, 24]);
    expect(steps(38, 5)).toEqual([38, 34, 30, 26, 24]);
    expect([
      applyMaPenalty(26, 6),
      applyMaPenalty(14, 6),
      applyMaPenalty(7, 6),
      applyMaPenalty(1, 9),
    ]).toEqual([14, 7, 3.5, 0]);
  });

  test("a base that is off the bar first drops onto it", () => {
    expect([steps(13, 2), steps(6.5, 2), steps(5.75, 2)]).toEqual([
      [12, 11],
      [6, 5.5],
      [5.5, 5],
    ]);
  });

  test("halving agrees with six steps from MA 6 to 50, and not outside that", () => {
    const halved = (ma) => (ma / 2 > 12 ? Math.ceil(ma / 4) * 2 : ma / 2);
    for (let ma = 6; ma <= 50; ma += ma < 12 ? 1 : 2) expect(applyMaPenalty(ma, 6)).toBe(halved(ma));
    expect([applyMaPenalty(5, 6), halved(5)]).toEqual([2, 2.5]);
  });

  test("points can be applied in any portions", () => {
    fc.assert(
      fc.property(onBar, fc.nat(30), fc.nat(30), (ma, a, b) => {
        expect(applyMaPenalty(applyMaPenalty(ma, a), b)).toBe(applyMaPenalty(ma, a + b));
      }),
    );
  });

  test("the place above is one step away", () => {
    fc.assert(
      fc.property(onBar, (ma) => {
        expect(applyMaPenalty(placeAbove(ma), 1)).toBe(ma);
      }),
    );
  });

  test("bad numbers are errors", () => {
    expect(() => applyMaPenalty(NaN, 1)).toThrow(/MA must be a number/);
    expect(() => applyMaPenalty(10, -1)).toThrow(/0 or more/);
  });

  test("half a point is a buffer", () => {
    const hexes = (maPenalty) =>
      deriveFigure({ system: { baseMa: 5.5, modifiers: { maPenalty } } }).movement.hexes;
    expect([0, 1, 2].map(hexes)).toEqual([5, 5, 4]);
  });

  test("barsoom takes points off one for one", () => {
    expect(
      deriveFigure({ system: { baseMa: 26, modifiers: { maPenalty: 6 } } }, RULESETS.barsoom).movement.ma,
    ).toBe(20);
  });
});

describe("meters, Spaces and Zones", () => {
  const sprinter = { ...VALA, baseMovement: 13, sprintSkill: 2 };

  test("13 m, encumbered, Skill 2 is 33.25 m, 16 Spaces or 3 Zones", () => {
    expect(carrying(15, sprinter).movement).toMatchObject({
      baseMovement: 13,
      walk: { meters: 9.75, spaces: 4, zones: 1 },
      sprint: { meters: 33.25, spaces: 16, zones: 3 },
    });
  });

  test("load slows a figure once", () => {
    expect(carrying(30, { ...VALA, baseMa: 10 }).movement).toMatchObject({
      ma: 7,
      baseMovement: 20,
      walk: { meters: 10 },
    });
  });

  test("given meters follow MA that is gained or lost to anything but load", () => {
    const meters = (modifiers) =>
      carrying(30, { ...VALA, baseMovement: 20, modifiers }).movement.baseMovement;
    expect([meters({ maPenalty: 2 }), meters({ ma: 1 }), meters({ meters: -30 })]).toEqual([16, 22, 0]);
  });

  test("an overburdened figure cannot move, even by its Sprint Skill", () => {
    const none = { meters: 0, spaces: 0, zones: 0 };
    expect(carrying(51, sprinter).movement).toMatchObject({ ma: 0, hexes: 0, walk: none, sprint: none });
  });

  test("the steps are those of the text", () => {
    const { sprint } = explainFigure({ system: sprinter, items: [thing("Load", { mass: 15 })] });
    expect(sprint.map(({ result }) => result)).toEqual([13, 9.75, 29.25, 4, 33.25, 16, 3]);
  });
});

test("every figure's steps end on the figure, and more load is never faster", () => {
  const system = fc.record({
    abilities: fc.record({ strength: fc.nat(30), dexterity: fc.nat(40), constitution: fc.nat(40) }),
    baseMovement: fc.option(fc.nat(60)),
    sprintSkill: fc.nat(4),
    modifiers: fc.record({ ma: fc.integer({ min: -5, max: 9 }), maPenalty: fc.nat(9), dexterity: fc.nat(3) }),
  });
  const rulesets = fc.constantFrom(...Object.values(RULESETS));
  fc.assert(
    fc.property(system, fc.nat(300), fc.nat(4), rulesets, (scores, mass, points, ruleset) => {
      const figure = (load) => ({ system: scores, items: [armor({ armorPenalty: 0 - points, mass: load })] });
      const { load, armorPenalty, adjDex, movement } = deriveFigure(figure(mass), ruleset);
      const steps = explainFigure(figure(mass), ruleset);
      const ends = [steps.allowance, steps.load, steps.armorPenalty, steps.adjDex, steps.ma].map(
        (list) => list.at(-1).result,
      );
      expect(ends).toEqual([load.allowance, load.mass, armorPenalty, adjDex, movement.hexes]);
      expect(steps.sprint.findLast(({ unit }) => unit === "meters").result).toBe(movement.sprint.meters);
      const heavier = deriveFigure(figure(mass + 20), ruleset).movement;
      expect(heavier.ma).toBeLessThanOrEqual(movement.ma);
      expect(heavier.walk.meters).toBeLessThanOrEqual(movement.walk.meters);
    }),
  );
});

test("Vala's background code", () => {
  const vala = { race: "red Martian", gender: "female", vocation: "criminal", level: 4, age: 264 };
  expect([backgroundCode(vala), backgroundCode({ ...vala, gender: " " })]).toEqual(["RFC426", ""]);
});
