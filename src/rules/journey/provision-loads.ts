import { deriveFigure } from "../figure/derive.ts";
import { type Need, NEEDS } from "../figure/figure.ts";
import { field, massOfOne } from "../figure/item.ts";
import { carryLimit } from "../figure/load.ts";
import { Inventory } from "../inventory/inventory.ts";
import { daysOf } from "../inventory/supplies.ts";
import { exceeds } from "../measure/ticks.ts";
import { stagesOf } from "../party/stages.ts";
import type { Ruleset } from "../ruleset/types.ts";
import type { Supplies } from "./days.ts";
import { needOf } from "./needs.ts";
import type { Route } from "./outlook.ts";
import { daysInOne, type Order } from "./provision-goods.ts";
import { walkOf } from "./traveler.ts";

/** A member, as one who could take on supplies. Masses are in pounds. */
export interface Bearer {
  /** Its load, with its riders and theirs. */
  mass: number;
  limit: number;
  /** The index of the member that it rides. */
  mount: number | undefined;
  /** A day's march in each load band, from light to heavy. */
  marches: { limit: number; km: number }[];
  needs: Supplies;
  /** The days of each supply that it has. */
  has: Supplies;
}

/** For each order, how many of it each member carries. */
export type Loading = number[][];

export function bearersOf({ members, terrain = "road" }: Route, ruleset: Ruleset): Bearer[] {
  const kmPerMeter = ruleset.journey.kmPerMeter * ruleset.journey.terrain[terrain];
  const each = (count: (supply: Need) => number): Supplies => ({
    food: count("food"),
    water: count("water"),
    fodder: count("fodder"),
  });
  return members.map((figure) => {
    const { load } = deriveFigure(figure, ruleset);
    const inventory = new Inventory(figure, ruleset);
    // With supplies enough, any hunger is gone after the first day.
    const fed = {
      ...figure,
      system: { ...figure.system, modifiers: { ...figure.system?.modifiers, hunger: 0 } },
    };
    return {
      mass: load.mass,
      limit: carryLimit(load.allowance, ruleset.load),
      mount: figure.mount,
      marches: stagesOf(fed, ruleset).map(({ limit, movement }) => ({
        limit,
        km: walkOf(movement, ruleset) * kmPerMeter,
      })),
      needs: each((supply) => needOf(figure, supply)),
      has: each((supply) => daysOf(inventory, supply)),
    };
  });
}

/** The bearer, and the mount that feels its load too. */
function withMount(bearers: readonly Bearer[], index: number): number[] {
  const mount = bearers[index]?.mount;
  return mount === undefined ? [index] : [index, mount];
}

/** Whether nobody is handed more than it can pick up. */
export function fits(bearers: readonly Bearer[], orders: readonly Order[], loading: Loading): boolean {
  const added = bearers.map(() => 0);
  for (const [row, { item }] of orders.entries())
    for (const [member, count] of (loading[row] ?? []).entries())
      for (const index of withMount(bearers, member))
        added[index] = (added[index] ?? 0) + count * massOfOne(item);
  return bearers.every(({ mass, limit }, index) => !added[index] || !exceeds(mass + added[index], limit));
}

/** Every way to share the orders out, or null if there are more than `most`. */
export function everyLoading(members: number, orders: readonly Order[], most: number): Loading[] | null {
  const ways = orders.reduce((product, { quantity }) => {
    for (let step = 1; step < members; step++) product *= (quantity + step) / step;
    return product;
  }, 1);
  if (ways > most) return null;
  const splits = (count: number, among: number): number[][] =>
    among === 1
      ? [[count]]
      : Array.from({ length: count + 1 }, (_, first) =>
          splits(count - first, among - 1).map((rest) => [first, ...rest]),
        ).flat();
  return orders.reduce<Loading[]>(
    (loadings, { quantity }) =>
      loadings.flatMap((loading) => splits(quantity, members).map((row) => [...loading, row])),
    [[]],
  );
}

/** A large order is handed out in about this many parts, and not one by one. */
const PARTS = 300;

/**
 * Hands the goods out, the heaviest first. Each goes where it slows the party least, and then to whoever will use it up
 * within `days`, since a member eats its own load first. With `ownFirst`, those two aims change places. Null if one fits nowhere.
 */
export function handOut(
  bearers: readonly Bearer[],
  orders: readonly Order[],
  days: number,
  ownFirst: boolean,
): Loading | null {
  const masses = bearers.map(({ mass }) => mass);
  const marchOf = (index: number, more: number): number =>
    bearers[index]?.marches.find(({ limit }) => !exceeds((masses[index] ?? 0) + more, limit))?.km ?? 0;
  const wants = bearers.map(
    ({ needs, has }) =>
      new Map(NEEDS.map((need): [string, number] => [need, needs[need] * days - has[need]])),
  );
  const loading = orders.map(() => bearers.map(() => 0));

  const choose = (supply: string, mass: number): number | undefined => {
    const pace = Math.min(...bearers.map(({ mount }, index) => marchOf(mount ?? index, 0)));
    const ranked = bearers.flatMap(({ mount }, index) => {
      const fullness = withMount(bearers, index).map((each) => ({
        load: (masses[each] ?? 0) + mass,
        limit: bearers[each]?.limit ?? 0,
      }));
      if (mass > 0 && fullness.some(({ load, limit }) => exceeds(load, limit))) return [];
      const aims = [
        Math.min(pace, marchOf(mount ?? index, mass)),
        Number((wants[index]?.get(supply) ?? 0) > 0),
      ];
      const room = -Math.max(...fullness.map(({ load, limit }) => load / limit || 0));
      return { index, rank: [...(ownFirst ? aims.reverse() : aims), room] };
    });
    const ahead = (a: number[], b: number[]): number =>
      a.map((each, at) => (b[at] ?? 0) - each).find(Boolean) ?? 0;
    return ranked.reduce((best, each) => (best && ahead(best.rank, each.rank) <= 0 ? best : each), ranked[0])
      ?.index;
  };

  const heaviestFirst = [...orders.entries()].sort(([, a], [, b]) => massOfOne(b.item) - massOfOne(a.item));
  for (const [row, { item, quantity }] of heaviestFirst) {
    const [counts = [], supply] = [loading[row], field(item, "supply")];
    for (let left = quantity; left > 0;) {
      let count = Math.min(left, Math.ceil(quantity / PARTS));
      let member = choose(supply, count * massOfOne(item));
      if (member === undefined) member = choose(supply, (count = 1) * massOfOne(item));
      if (member === undefined) return null;
      counts[member] = (counts[member] ?? 0) + count;
      for (const index of withMount(bearers, member))
        masses[index] = (masses[index] ?? 0) + count * massOfOne(item);
      wants[member]?.set(supply, (wants[member]?.get(supply) ?? 0) - count * daysInOne(item));
      left -= count;
    }
  }
  return loading;
}
