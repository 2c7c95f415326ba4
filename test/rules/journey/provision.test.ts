import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deriveFigure } from "../../../src/rules/figure/derive.ts";
import { ration } from "../../../src/rules/journey/needs.ts";
import { planArrival, supplyDays } from "../../../src/rules/journey/outlook.ts";
import { planJourney, prepareParty } from "../../../src/rules/journey/plan.ts";
import { ordersFor } from "../../../src/rules/journey/provision-goods.ts";
import { planProvisions, withPurchases } from "../../../src/rules/journey/provision.ts";
import { secondsOfLight } from "../../../src/rules/light/supply.ts";
import { RULESETS } from "../../../src/rules/ruleset/rulesets.ts";
import { thing } from "../../support/gear.ts";

const RATION = thing("Ration", { mass: 1.5, supply: "food" });
const SKIN = thing("Skin", {
  mass: 0.5,
  supply: "water",
  uses: { value: 1, max: 1, mass: 4, refillable: true },
});
const FODDER = thing("Fodder", { mass: 8, supply: "fodder" });
const GOODS = [RATION, SKIN, FODDER].map((item) => ({ item }));

const some = (item, quantity) => ({ ...item, system: { ...item.system, quantity } });
const walker = (gear, rations = 0, strength = 8) => ({
  type: "character",
  system: { abilities: { strength }, size: 3, baseMovement: 14 },
  items: [thing("Gear", { mass: gear }), ...(rations ? [some(RATION, rations)] : [])],
});
const MULE = {
  type: "creature",
  system: { abilities: { strength: 20 }, size: 8, baseMovement: 16, needs: { fodder: 1, water: 2 } },
  items: [],
};
const bought = ({ purchases }) =>
  purchases.map(({ member, item, quantity }) => [member, item.name, quantity]);

/** Whether the members can pick the purchases up, and then reach the goal with nobody short. */
function suffices(route, goal, purchases, ruleset = RULESETS.combined) {
  const members = withPurchases(route.members, purchases);
  if (purchases.some(({ member }) => deriveFigure(members[member], ruleset).load.state === "overburdened"))
    return false;
  const plan = planJourney({ ...route, members, days: goal.days ?? 60, untilKm: goal.km }, ruleset);
  return plan.km >= (goal.km ?? 0) - 1e-6 && plan.days.every(({ short }) => short.length === 0);
}

describe("provisioning", () => {
  it("allows for the slowing that the supplies cause", () => {
    // Unladen, Vala would cover 112 km in four days. Four rations slow her to 98, and so she needs a fifth.
    const plan = planProvisions({ members: [walker(9)], water: true }, { km: 112 }, GOODS);
    expect(plan).toMatchObject({ ok: true, obstacle: null, days: 5, km: 119 });
    expect(bought(plan)).toEqual([[0, "Ration", 5]]);
  });

  it("buys nothing for a party that has enough", () => {
    const plan = planProvisions({ members: [walker(9, 4)], water: true }, { km: 98 }, GOODS);
    expect(plan).toMatchObject({ obstacle: null, days: 4, purchases: [] });
  });

  it("puts on the mule what would slow the others", () => {
    const route = { members: [walker(12), walker(12), MULE], water: true, grazing: true };
    const plan = planProvisions(route, { days: 20 }, GOODS);
    expect([plan.km, bought(plan)]).toEqual([20 * 28, [[2, "Ration", 40]]]);
  });

  it("fills a cart before the back of the one who draws it", () => {
    const cart = {
      type: "stash",
      system: { capacity: 90, haul: 0.25, wheels: true },
      bearers: [0],
      items: [],
    };
    const plan = planProvisions({ members: [walker(0), cart], water: true }, { days: 60 }, GOODS);
    expect([plan.obstacle, bought(plan)]).toEqual([null, [[1, "Ration", 60]]]);
  });

  it("counts what a rider carries against its mount", () => {
    const mount = { ...MULE, riderMass: 380 };
    const route = { members: [{ ...walker(0), mount: 1 }, mount], water: true, grazing: true };
    // The mule's limit is 392 lb.
    expect(planProvisions(route, { days: 9 }, GOODS)).toMatchObject({ obstacle: "load", days: 8 });
  });

  it("says when no amount will do, and how far the party can get", () => {
    const route = { members: [walker(9)] };
    const plan = planProvisions(route, { km: 1000 }, GOODS);
    // A day's food and water weigh 6 lb, and she can pick up 41 more.
    expect(plan).toMatchObject({ obstacle: "load", days: 6 });
    expect(suffices(route, { km: plan.km }, plan.purchases)).toBe(true);
    expect(planProvisions(route, { km: plan.km }, GOODS).obstacle).toBe(null);
  });

  it("takes the lightest goods while the stock lasts, and names the supply that is sold out", () => {
    const goods = [
      { item: RATION, stock: 3 },
      { item: thing("Loaf", { mass: 1, supply: "food" }), stock: 2 },
    ];
    const route = { members: [walker(0)], water: true };
    expect(bought(planProvisions(route, { days: 3 }, goods))).toEqual([
      [0, "Loaf", 2],
      [0, "Ration", 1],
    ]);
    expect(planProvisions(route, { days: 9 }, goods)).toMatchObject({ obstacle: "food", days: 5 });
    expect(planProvisions({ members: [walker(0)] }, { km: 9 }, goods)).toMatchObject({
      obstacle: "water",
      km: 0,
    });
  });

  it("mixes packs of different sizes", () => {
    const week = thing("Week", { mass: 0, supply: "food", uses: { value: 7, max: 7, mass: 1 } });
    const plan = planProvisions({ members: [walker(0)], water: true }, { days: 8 }, [
      ...GOODS,
      { item: week },
    ]);
    expect(bought(plan)).toEqual([
      [0, "Week", 1],
      [0, "Ration", 1],
    ]);
  });

  it("orders the lightest of all mixes, and of those the cheapest", () => {
    const pack = fc.record({
      days: fc.integer({ min: 1, max: 7 }),
      mass: fc.nat(8),
      value: fc.nat(3),
      stock: fc.option(fc.nat(4), { nil: undefined, freq: 2 }),
    });
    // A pound outweighs any price here, so one number ranks the mixes.
    const rank = ({ mass, value }) => 1000 * mass + value;
    const least = ([first, ...rest], days) => {
      if (!first) return days > 0 ? Infinity : 0;
      const counts = [...Array((first.stock ?? 15) + 1).keys()];
      return Math.min(...counts.map((count) => count * rank(first) + least(rest, days - count * first.days)));
    };
    fc.assert(
      fc.property(fc.array(pack, { maxLength: 3 }), fc.nat(15), (packs, wanted) => {
        const goods = packs.map(({ days, mass, value, stock }) => ({
          item: thing("Pack", { mass, value, supply: "food", uses: { value: days, max: days, mass: 0 } }),
          stock,
        }));
        const orders = ordersFor(goods, "food", wanted);
        const total = orders?.reduce((sum, { item, quantity }) => sum + quantity * rank(item.system), 0);
        expect(total ?? Infinity).toBe(least(packs, wanted));
      }),
      { numRuns: 300 },
    );
  });

  it("passes over a barrel that nobody can lift", () => {
    const barrel = thing("Barrel", { supply: "water", uses: { value: 6, max: 6, mass: 4.4 } });
    const route = { members: [walker(30, 3), walker(30, 3)] };
    const plan = planProvisions(route, { days: 3 }, [{ item: barrel }, ...GOODS]);
    expect([plan.obstacle, ...new Set(plan.purchases.map(({ item }) => item.name))]).toEqual([null, "Skin"]);
  });

  it("refuses a faulty goal", () => {
    const reasonFor = (goal) => planProvisions({ members: [walker(0)] }, goal, GOODS).reason;
    expect([{ km: 0 }, { km: NaN }, { days: 1001 }].map(reasonFor)).toEqual([
      "badDistance",
      "badDistance",
      "badDays",
    ]);
  });

  const person = fc
    .tuple(fc.nat(30), fc.nat(4), fc.integer({ min: 6, max: 12 }))
    .map((given) => walker(...given));
  const ruleset = fc.constantFrom(...Object.values(RULESETS));

  it("suffices", () => {
    const route = fc.record({
      members: fc.array(fc.oneof(person, fc.constant(MULE)), { minLength: 1, maxLength: 5 }),
      terrain: fc.constantFrom("road", "rough", "mountain"),
      water: fc.boolean(),
      grazing: fc.boolean(),
    });
    const goal = fc.oneof(
      fc.record({ km: fc.integer({ min: 1, max: 250 }) }),
      fc.record({ days: fc.integer({ min: 1, max: 14 }) }),
    );
    fc.assert(
      fc.property(route, goal, ruleset, (given, aim, rules) => {
        const plan = planProvisions(given, aim, GOODS, rules);
        const reached = plan.obstacle ? { days: plan.days, km: plan.km || undefined } : aim;
        expect(plan.days === 0 || suffices(given, reached, plan.purchases, rules)).toBe(true);
        expect(plan.km < aim.km || plan.days < aim.days).toBe(!!plan.obstacle);
      }),
      { numRuns: 30 },
    );
  });

  it("finds on small cases that no smaller purchase does, whoever carries it", () => {
    const members = fc.array(person, { minLength: 1, maxLength: 2 });
    fc.assert(
      fc.property(members, fc.integer({ min: 1, max: 110 }), ruleset, (party, km, rules) => {
        const route = { members: party, water: true };
        const plan = planProvisions(route, { km }, GOODS, rules);
        const count = plan.obstacle ? 12 : plan.purchases.reduce((sum, { quantity }) => sum + quantity, 0);
        for (let total = 0; total < count; total++)
          for (let first = party.length > 1 ? 0 : total; first <= total; first++) {
            const purchases = [first, total - first].flatMap((quantity, member) =>
              quantity ? { member, item: RATION, quantity } : [],
            );
            expect(suffices(route, { km }, purchases, rules)).toBe(false);
          }
      }),
      { numRuns: 60 },
    );
  });
});

describe("the outlook", () => {
  it("counts the days for which the whole party has enough", () => {
    const members = [walker(0, 7), walker(0), { ...MULE, items: [some(SKIN, 9)] }];
    expect(supplyDays(prepareParty({ members }).party, { grazing: true })).toEqual([
      { supply: "food", days: 3 },
      { supply: "water", days: 2 },
    ]);
  });

  it("gives the day of arrival, or none for a party that starves on the way", () => {
    const dayFor = (km) => planArrival({ members: [walker(9, 4)], water: true }, km, RULESETS.combined).day;
    expect([42, 43, 150, 5000].map(dayFor)).toEqual([2, 3, 6, null]);
  });
});

describe("the hours of light", () => {
  const torch = thing("Torch", { quantity: 2, light: { bright: 6, dim: 12, minutes: 60 } });
  const oil = thing("Oil", { quantity: 3, supply: "fuel" });
  const uses = { value: 1, max: 1, mass: 1, refillable: true };
  const lantern = thing("Lantern", {
    supply: "fuel",
    uses,
    litAt: 0,
    light: { bright: 8, dim: 16, minutes: 360 },
  });
  const hoursOf = (...packs) =>
    secondsOfLight(
      packs.map((items) => ({ items })),
      1800,
    ) / 3600;

  it("count oil only where someone has a lantern, and nothing that is left behind", () => {
    expect(hoursOf([torch, oil])).toBe(2);
    expect(hoursOf([torch, oil], [lantern])).toBe(2 + 18 + 5.5);
    expect(hoursOf([{ ...torch, system: { ...torch.system, place: "stored" } }])).toBe(0);
  });

  it("do not give an unidentified light away", () => {
    expect(hoursOf([{ ...torch, system: { ...torch.system, unidentified: true } }])).toBe(0);
  });
});

describe("a party that cannot arrive", () => {
  const arrivalOf = (members, km = 9000) => planArrival({ members, water: true }, km, RULESETS.combined);

  it("is followed only until it stops for good", () => {
    const members = [walker(9, 4)];
    const { km, days } = arrivalOf(members);
    expect(km).toBe(planJourney({ members, water: true, days: 1000 }).km);
    expect(days.filter((day) => day.km === 0).length).toBe(1);
  });

  it("is waited for while it eats its way out of being overburdened, or gets over its hunger", () => {
    expect(arrivalOf([walker(9, 30)], 5).day).toBe(4);
    const starved = { ...MULE, system: { ...MULE.system, needs: {}, modifiers: { hunger: 40 } } };
    expect(arrivalOf([starved], 5).day).toBe(2);
  });
});

it("rations as if one day at a time were taken from whoever has most", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(5), fc.nat(9)), { minLength: 1 }), (members) => {
      const [needs, stocks] = [0, 1].map((column) => members.map((member) => member[column]));
      const left = members.map(([need, stock]) => Math.max(0, stock - need));
      const lacking = members.map(([need, stock]) => {
        let lack = Math.max(0, need - stock);
        for (; lack > 0 && left.some(Boolean); lack--) left[left.indexOf(Math.max(...left))]--;
        return lack;
      });
      expect(ration(needs, stocks)).toEqual({ lacking, given: stocks.map((stock, at) => stock - left[at]) });
    }),
  );
});
