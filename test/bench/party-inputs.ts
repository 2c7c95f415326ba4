// Inventories for the planners, from easy to the kinds that are known to be hard for a knapsack.
import { deriveFigure } from "../../src/rules/index.ts";

type Random = () => number;

const pick = (random: Random, list) => list[Math.floor(random() * list.length)];
const hundredths = (random: Random) => Math.ceil(random() * 800) / 100;

const DRAWS = {
  everyday: (random) => ({
    mass: pick(random, [0.1, 0.25, 0.5, 0.5, 1, 1, 2, 3, 5, 10]),
    value: pick(random, [0, 0.1, 0.5, 1, 2, 5, 10, 25, 100]),
  }),
  unpriced: (random) => ({ mass: hundredths(random), value: 0 }),
  metric: (random) => ({ mass: Math.ceil(random() * 40) / 10 / 0.45359237, value: Math.floor(random() * 5) }),
  irregular: (random) => ({ mass: 0.1 + random() * 8, value: random() * 100 }),
  proportional: (random, mass = hundredths(random)) => ({ mass, value: mass * 4 }),
  correlated: (random, mass = hundredths(random)) => ({ mass, value: mass + 1 }),
};

export const KINDS = Object.keys(DRAWS);

/** One item in twelve is a container, and one in ten a stack. */
export function drawItems(random: Random, count: number, kind: string, prefix = "", top = "back") {
  const items = [];
  const boxes = [];
  for (let index = 0; index < count; index++) {
    const _id = `${prefix}i${index}`.padEnd(16, "x");
    const isBox = random() < 1 / 12;
    const outer = random() < 0.6 && pick(random, boxes);
    const system = {
      ...DRAWS[kind](random),
      quantity: 1,
      keep: random() < 0.01,
      ...(outer ? { place: "container", containerId: outer._id } : { place: top }),
    };
    if (!isBox && random() < 0.1) {
      const coins = { mass: 0.01, value: pick(random, [0.1, 1, 10]), quantity: Math.ceil(random() * 900) };
      Object.assign(system, random() < 0.3 ? coins : { quantity: Math.ceil(random() * 12) });
    }
    if (isBox && random() < 0.1) Object.assign(system, { fixedMass: 10, capacity: 20 });
    items.push({ _id, name: `Thing ${prefix}${index}`, type: isBox ? "container" : "gear", system });
    const depth = (outer?.depth ?? 0) + 1;
    if (isBox && depth < 4 && !system.fixedMass) boxes.push({ _id, depth });
  }
  return items;
}

const massOf = (items) => deriveFigure({ items }).load.mass;

/** A figure that must shed between a tenth and three quarters of its load to be unencumbered. */
export function loadedFigure(random: Random, count: number, kind: string) {
  const items = drawItems(random, count, kind);
  const carryMultiplier = (massOf(items) * (0.25 + 0.65 * random())) / 24.5;
  return {
    type: "character",
    name: "Porter",
    system: { carryMultiplier: Math.round(carryMultiplier * 10) / 10 },
    items,
  };
}

/** A party loaded unevenly to `fill` of all that it can carry, with a hoard of half the items and `hoard` times that limit. */
export function loadedParty(random: Random, { members: count, items: total, kind, fill, hoard = 0 }) {
  const shares = Array.from({ length: count }, () => 0.3 + random());
  const each = (hoard ? total / 2 : total) / shares.reduce((sum, share) => sum + share);
  const kits = shares.map((share, index) => drawItems(random, Math.round(share * each), kind, `m${index}`));
  const limit = massOf(kits.flat()) / fill;
  const members = kits.map((items, index) => {
    const carryMultiplier = Math.round((limit / count / 98) * (0.8 + 0.4 * random()) * 10) / 10;
    const system = { carryMultiplier, baseMa: 8 + Math.floor(random() * 5) };
    return { key: `m${index}`, figure: { type: "character", name: `Member ${index + 1}`, system, items } };
  });
  if (!hoard) return { members };
  const items = drawItems(random, total / 2, kind, "h", "stored");
  const factor = Math.max(1, Math.round(hoard / fill));
  for (const { type, system } of items) if (type !== "container") system.mass *= factor;
  return { members, hoard: { key: "hoard", figure: { type: "stash", name: "Hoard", items } } };
}

/** Eight members, loaded unevenly, with `bags` empty bags of fixed mass and twice as many other things. */
export function partyWithBags(random: Random, bags: number, { fill = 0.5, hoard = 0 } = {}) {
  const party = loadedParty(random, { members: 8, items: bags * 2, kind: "unpriced", fill, hoard });
  for (const { key, figure } of party.members) {
    const count = Math.round(bags / 8);
    for (let index = 0; index < count; index++) {
      const system = { mass: 1, fixedMass: 1, capacity: 0.5 + hundredths(random) / 2, place: "back" };
      const _id = `${key}b${index}`.padEnd(16, "x");
      figure.items.push({ _id, name: `Bag ${index}`, type: "container", system });
    }
  }
  return party;
}
