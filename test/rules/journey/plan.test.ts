import { describe, expect, it } from "vitest";
import { planJourney, RULESETS } from "../../../src/rules/index.ts";

let made = 0;
const gear = (name, system) => ({ _id: `item${++made}`, type: "gear", name, system });
const rations = (quantity, more = {}) => gear("Rations", { mass: 1.5, quantity, supply: "food", ...more });
const walker = (items, system = {}, type = "character") => ({
  type,
  system: { abilities: { strength: 14 }, baseMovement: 14, ...system },
  items,
});
const vala = () => walker([gear("Gear", { mass: 9 }), rations(4)], { abilities: { strength: 6 } });
const eaten = ({ members }, supply = "food") => members.map(({ used }) => used[supply]);

describe("planJourney", () => {
  it("gives Vala's table", () => {
    const { km, days, members } = planJourney({ members: [vala()], days: 6, water: true });
    expect(days.map((day) => day.members[0].load)).toEqual([15, 13.5, 12, 10.5, 9, 9]);
    expect(days.map((day) => day.km)).toEqual([21, 21, 28, 28, 28, 24]);
    const short = [{ member: 0, supply: "food" }];
    expect(days.map((day) => day.short)).toEqual([[], [], [], [], short, short]);
    expect(km).toBe(150);
    expect(members).toEqual([{ used: { food: 4, water: 0, fodder: 0 }, healing: 4, hunger: 2 }]);
  });

  it("slows for terrain, counts whole hexes without meters, and stops at a distance", () => {
    const day = (terms, ruleset?) => planJourney({ members: [walker([])], days: 1, ...terms }, ruleset).km;
    expect(["road", "rough", "mountain"].map((terrain) => day({ terrain }))).toEqual([28, 21, 14]);
    expect(day({ members: [walker([], { baseMa: 5.5 })] }, RULESETS.hex)).toBe(20);
    expect(day({ rest: true })).toBe(0);
    expect(planJourney({ members: [vala()], days: 99, water: true, untilKm: 70 }).days).toHaveLength(3);
  });

  it("stands still while anyone is overburdened", () => {
    const laden = walker([gear("Anvil", { mass: 49 }), rations(2)], { abilities: { strength: 6 } });
    const { days } = planJourney({ members: [laden, walker([rations(9)])], days: 3, water: true });
    expect(days.map((day) => day.km > 0)).toEqual([false, false, true]);
  });

  it("takes a rider at its mount's pace, and lightens the mount as the rider eats", () => {
    const rider = { ...walker([rations(2)], { baseMovement: 2 }), mount: 1 };
    const horse = { ...walker([], { abilities: { strength: 28 } }, "creature"), riderMass: 129 };
    const { days } = planJourney({ members: [rider, horse], days: 2, water: true });
    expect(days.map((day) => day.km)).toEqual([21, 28]);
  });

  it("feeds each from its own gear first, and then from whoever has most", () => {
    const members = [walker([]), walker([rations(1)]), walker([rations(4)]), walker([rations(9)])];
    expect(eaten(planJourney({ members, days: 1 }))).toEqual([0, 1, 1, 2]);
    const scarce = planJourney({ members: members.slice(0, 2), days: 1, water: true });
    expect(scarce.days[0].short).toEqual([{ member: 0, supply: "food" }]);
  });

  it("leaves what is kept, on the ground or stored", () => {
    const items = [
      rations(1, { keep: true }),
      rations(1, { place: "ground" }),
      rations(1, { place: "stored" }),
    ];
    expect(eaten(planJourney({ members: [walker(items)], days: 1 }))).toEqual([0]);
  });

  it("uses no water or fodder where they are at hand, and nothing for a creature without needs", () => {
    const packs = ["water", "fodder"].map((supply) => gear(supply, { supply, quantity: 9 }));
    const mule = walker(packs, { needs: { water: 2, fodder: 1 } }, "creature");
    const used = (terms) => planJourney({ members: [mule], days: 2, ...terms }).members[0].used;
    expect(used({})).toEqual({ food: 0, water: 4, fodder: 2 });
    expect(used({ water: true, grazing: true })).toEqual({ food: 0, water: 0, fodder: 0 });
    expect(planJourney({ members: [walker([], {}, "creature")], days: 1 }).days[0].short).toEqual([]);
  });

  it.each([
    [{ days: 0 }, "badDays"],
    [{ days: 1001 }, "badDays"],
    [{ days: 1.5 }, "badDays"],
    [{ days: "3" }, "badDays"],
    [{ terrain: "sea" }, "badTerrain"],
    [{ water: "yes" }, "badJourneyFlag"],
    [{ members: [] }, "noTravelers"],
    [{ members: [null] }, "badMembers"],
    [{ members: "all" }, "badMembers"],
    [{ members: [{ mount: 0 }] }, "badMembers"],
    [{ members: Array.from({ length: 101 }, () => ({})) }, "tooManyTravelers"],
  ])("refuses faulty argument %#", (terms, reason) => {
    expect(planJourney({ members: [vala()], days: 1, ...terms })).toMatchObject({ ok: false, reason });
  });
});
