import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planJourney } from "../../../src/rules/index.ts";
import { forecastJourney } from "../../../src/rules/journey/days.ts";
import { prepareParty } from "../../../src/rules/journey/plan.ts";
import { planProvisions, withPurchases } from "../../../src/rules/journey/provision.ts";
import { kmToTurn, lengthOf, routeAfter, thereAndBack } from "../../../src/rules/journey/route.ts";
import { runs } from "../../support/seed.ts";

const supply = (supply, quantity) => ({ _id: supply, type: "gear", system: { mass: 1, quantity, supply } });
const walker = (items = [supply("food", 3), supply("water", 3)]) => ({
  type: "character",
  system: { abilities: { strength: 14 }, baseMovement: 14 },
  items,
});
const plan = (terms) => planJourney({ members: [walker()], ...terms });
const marches = (terms) => plan(terms).days.map(({ km }) => km);

describe("a route", () => {
  it("spends a day across its legs in proportion, and counts the day of arrival whole", () => {
    const route = [{ km: 14 }, { km: 21, terrain: "rough" }];
    expect(marches({ route })).toEqual([24.5, 10.5]);
    expect(plan({ route })).toMatchObject({ km: 35, seconds: 2 * 86_400, stop: "arrived" });
    expect(plan({ route, days: 1 })).toMatchObject({ km: 24.5, stop: "days" });
    expect(routeAfter(route, 24.5)).toEqual([{ km: 10.5, terrain: "rough" }]);
  });

  it("there and back ends a day at its far end, so it takes as long as the two ways taken apart", () => {
    const leg = fc.record({ km: fc.integer({ min: 1, max: 60 }), terrain: fc.constantFrom("road", "rough") });
    const members = [{ ...walker([]), system: { baseMovement: 14, needs: { food: 0, water: 0 } } }];
    const property = fc.property(fc.array(leg, { minLength: 1, maxLength: 4 }), (out) => {
      const route = thereAndBack(out);
      const apart = [out, out.toReversed()].flatMap((way) => marches({ members, route: way }));
      expect(marches({ members, route })).toEqual(apart);
      expect([kmToTurn(route), kmToTurn(routeAfter(route, lengthOf(out)))]).toEqual([lengthOf(out), 0]);
    });
    fc.assert(property, { numRuns: runs(30, 500) });
  });

  it("spends the evening by the leg in which the day ends", () => {
    const { days, left } = plan({ route: [{ km: 28, water: true }, { km: 1, water: true }, { km: 1 }] });
    expect(days.map(({ leg, members }) => [leg, members[0].used.water])).toEqual([
      [0, 0],
      [2, 1],
    ]);
    expect(left).toEqual([
      { supply: "food", days: 1 },
      { supply: "water", days: 2 },
    ]);
  });

  it("forages at half the march, on the days that end in country with forage", () => {
    const route = [{ km: 28, forage: true }, { km: 28 }];
    expect(marches({ route })).toEqual([28, 28]);
    expect(marches({ route, forage: true })).toEqual([14, 14, 28]);
    expect(plan({ route, forage: true }).members[0].used.food).toBe(1);
    expect(marches({ days: 1, forage: true })).toEqual([14]);
  });

  it("can stop before the first day on which someone would go short", () => {
    expect(plan({ route: [{ km: 200 }], untilShort: true })).toMatchObject({ km: 84, stop: "short" });
    expect(plan({ route: [{ km: 2000 }] }).stop).toBe("stranded");
  });

  it("halves the march of wheels in rough country only", () => {
    expect(marches({ route: [{ km: 28 }, { km: 21, terrain: "rough" }], wheels: true })).toEqual([
      28, 10.5, 10.5,
    ]);
  });

  it("gives a prepared party the same forecasts in any order", () => {
    const { party } = prepareParty({ members: [walker()] });
    for (const km of [100, 10, 60, 30, 100]) {
      const route = [{ km, water: true }, { km: 70 }];
      expect(forecastJourney(party, { route })).toEqual(plan({ route }));
    }
  });

  it.each([
    [{ route: [] }, "emptyRoute"],
    [{ route: "north" }, "badRoute"],
    [{ route: null }, "badRoute"],
    [{ route: [null] }, "badLeg"],
    [{ route: [{ km: 5 }, { km: -1 }] }, "badLeg"],
    [{ route: [{ km: NaN }] }, "badLeg"],
    [{ route: [{ km: "5" }] }, "badLeg"],
    [{ route: [{ km: Infinity }] }, "endlessRoute"],
    [{ route: [{ km: 20_001 }] }, "endlessRoute"],
    [{ route: Array.from({ length: 1001 }, () => ({ km: 1 })) }, "tooManyLegs"],
    [{ route: [{ km: 5, terrain: "sea" }] }, "badTerrain"],
    [{ route: [{ km: 5, forage: 1 }] }, "badJourneyFlag"],
    [{ route: [{ km: 5, terrain: "mountain" }], wheels: true }, "impassable"],
    [{ route: [{ km: 5 }], rest: true }, "restOnRoute"],
  ])("is refused with a cause, case %#", (terms, reason) => {
    expect(plan(terms)).toMatchObject({ ok: false, reason });
  });
});

describe("provisioning a route", () => {
  const goods = [
    { item: { _id: "ration", type: "gear", system: { mass: 1.5, supply: "food" } } },
    { item: { _id: "skin", type: "gear", system: { mass: 4, supply: "water" } } },
  ];

  it("buys water only for the dry days", () => {
    const route = [{ km: 56, water: true }, { km: 28 }, { km: 28, water: true }];
    const { days, purchases } = planProvisions({ members: [walker([])], route }, { km: 112 }, goods);
    expect([days, ...purchases.map(({ quantity }) => quantity)]).toEqual([4, 4, 1]);
  });

  it("gets a party that can carry it to the end, with nobody short", () => {
    const leg = fc.record({
      km: fc.integer({ min: 1, max: 35 }),
      terrain: fc.constantFrom("road", "rough", "mountain"),
      water: fc.boolean(),
      forage: fc.boolean(),
    });
    const loads = fc.array(fc.nat(75), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(
        fc.array(leg, { minLength: 1, maxLength: 3 }),
        loads,
        fc.boolean(),
        (route, masses, forage) => {
          const members = masses.map((mass) => walker([{ _id: "gear", type: "gear", system: { mass } }]));
          const offer = planProvisions({ members, route, forage }, { km: lengthOf(route) }, goods);
          expect(offer.obstacle ?? "load").toBe("load");
          if (offer.obstacle) return;
          const trip = planJourney({
            members: withPurchases(members, offer.purchases),
            route,
            forage,
            untilShort: true,
          });
          expect([trip.stop, trip.days.length]).toEqual(["arrived", offer.days]);
        },
      ),
      { numRuns: runs(40, 2000) },
    );
  });
});
