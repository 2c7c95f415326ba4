import { deriveFigure, planJourney } from "pack-and-pace/rules";
import { makeItems, PORTER } from "./inventories.ts";
import { median, ms, type Row, seeded } from "./measure.ts";

/** Each has 100 items, among them food and part-drunk skins that last the whole way, which is the most work. */
function makeParty(size: number, days: number) {
  const random = seeded(1);
  const uses = { value: 4, max: 4, mass: 1, refillable: true };
  return Array.from({ length: size }, () => ({
    type: "character",
    system: PORTER,
    items: [
      ...makeItems(98, random),
      { _id: "food", name: "Rations", type: "gear", system: { mass: 1.5, quantity: days, supply: "food" } },
      { _id: "water", name: "Skin", type: "gear", system: { quantity: days / 4, supply: "water", uses } },
    ],
  }));
}

export default function (): Row[] {
  return [
    [8, 60],
    [8, 240],
    [32, 60],
  ].map(([size, days]) => {
    const members = makeParty(size, days);
    const runs = [
      () => Array.from({ length: days }, () => members.map((member) => deriveFigure(member))),
      () => planJourney({ members, days }),
    ];
    const times = [[], []];
    for (let round = 0; round < 60; round++)
      for (const which of round % 2 ? [0, 1] : [1, 0]) {
        const start = performance.now();
        runs[which]();
        if (round >= 20) times[which].push(performance.now() - start);
      }
    const [floor, ours] = times.map(median);
    return {
      name: `planJourney, ${size} members, ${days} days`,
      result: `${ms(ours)}, ${(ours / floor).toFixed(2)} × deriving each member once a day`,
      goal: "at most 3 ×",
      met: ours <= 3 * floor,
    };
  });
}
