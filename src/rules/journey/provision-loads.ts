import { deriveFigure } from "../figure/derive.ts";
import { NEEDS } from "../figure/figure.ts";
import { field, massOfOne } from "../figure/item.ts";
import { carryLimit } from "../figure/load.ts";
import { Inventory } from "../inventory/inventory.ts";
import { daysOf } from "../inventory/supplies.ts";
import { exceeds } from "../measure/ticks.ts";
import { stagesOf } from "../party/stages.ts";
import { sumOf } from "../party/sums.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { type Supplies, suppliesBy } from "./company.ts";
import { bearersNamedBy, hasWheels, isFallen, sharesAmong } from "./members.ts";
import { needOf } from "./needs.ts";
import type { Itinerary } from "./outlook.ts";
import { daysInOne, type Order } from "./provision-goods.ts";
import { shareOfMarch } from "./route.ts";
import { legsOf } from "./terms.ts";
import { walkOf, withHunger } from "./traveler.ts";

/** A member, as one who could take on supplies. Masses are in pounds. */
export interface Bearer {
  /** Its load, with its burdens. */
  mass: number;
  limit: number;
  /** The indexes of those that feel what it is handed, itself first, and how much of it each feels. */
  feltBy: [member: number, fraction: number][];
  /** A day's march in each load band, from light to heavy. One that is borne has none. */
  marches: { limit: number; km: number }[] | null;
  needs: Supplies;
  /** The days of each supply that it has. */
  has: Supplies;
}

/** For each order, how many of it each member carries. */
export type Loading = number[][];

/** Their marches are those of the easiest leg. */
export function provisionBearers(way: Itinerary, ruleset: Ruleset): Bearer[] {
  const [{ members }, wheels] = [way, hasWheels(way)];
  const shares = legsOf(way).map((leg) => shareOfMarch(leg, wheels, ruleset.journey));
  const kmPerMeter = ruleset.journey.kmPerMeter * Math.max(...shares);
  return members.map((figure, index) => {
    const { load } = deriveFigure(figure, ruleset);
    const inventory = new Inventory(figure, ruleset);
    // With supplies enough, any hunger is gone after the first day.
    const fed = withHunger(figure, 0);
    return {
      mass: inventory.isStash ? inventory.totalMass + (figure.riderMass ?? 0) : load.mass,
      limit: inventory.isStash
        ? (figure.system?.capacity ?? Infinity)
        : carryLimit(load.allowance, ruleset.load),
      feltBy: [[index, 1], ...sharesAmong(members, index)],
      marches:
        bearersNamedBy(figure).length > 0
          ? null
          : stagesOf(fed, ruleset).map(({ limit, movement }) => ({
              limit,
              km: isFallen(figure, figure, Infinity, ruleset) ? 0 : walkOf(movement, ruleset) * kmPerMeter,
            })),
      needs: suppliesBy((supply) => needOf(figure, supply)),
      has: suppliesBy((supply) => daysOf(inventory, supply)),
    };
  });
}

/** Adds a mass that a member is handed to all who feel it. */
function burden(laden: readonly Bearer[], member: number, mass: number): void {
  for (const [index, fraction] of laden[member]?.feltBy ?? [])
    if (laden[index]) laden[index].mass += mass * fraction;
}

/** Whether nobody is handed more than it can pick up. */
export function isBearable(bearers: readonly Bearer[], orders: readonly Order[], loading: Loading): boolean {
  const laden = bearers.map((bearer) => ({ ...bearer }));
  for (const [row, { item }] of orders.entries())
    for (const [member, count] of (loading[row] ?? []).entries())
      burden(laden, member, count * massOfOne(item));
  return laden.every(({ mass, limit }, index) => mass === bearers[index]?.mass || !exceeds(mass, limit));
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

function marchWith({ mass, marches }: Bearer, more: number): number {
  if (!marches) return Infinity;
  for (const { limit, km } of marches) if (!exceeds(mass + more, limit)) return km;
  return 0;
}

/** Who should take on so much more of a supply. It is asked hundreds of times for each trip, so it builds no lists. */
function choose(
  all: readonly Bearer[],
  wants: readonly number[],
  more: number,
  ownFirst: boolean,
): number | undefined {
  const pace = all.reduce((least, bearer) => Math.min(least, marchWith(bearer, 0)), Infinity);
  let best: { member: number; march: number; strain: number; isOwn: number; fullness: number } | undefined;
  for (const [member, taker] of all.entries()) {
    let [march, strain, fullness, fits] = [pace, 0, 0, true];
    for (const [index, fraction] of taker.feltBy) {
      const bearer = all[index] ?? taker;
      const mass = bearer.mass + more * fraction;
      fits &&= more === 0 || !exceeds(mass, bearer.limit);
      march = Math.min(march, marchWith(bearer, more * fraction));
      if (bearer.marches) strain += fraction;
      fullness = Math.max(fullness, mass / bearer.limit || 0);
    }
    if (!fits) continue;
    const isOwn = Number((wants[member] ?? 0) > 0);
    const byPace = march - (best?.march ?? 0) || (best?.strain ?? 0) - strain;
    const byUse = isOwn - (best?.isOwn ?? 0);
    const lead = ownFirst ? byUse || byPace : byPace || byUse;
    if (!best || (lead || best.fullness - fullness) > 0) best = { member, march, strain, isOwn, fullness };
  }
  return best?.member;
}

/**
 * Hands the goods out, the heaviest first. Each goes where it slows the party least and is felt least, as on a cart, and
 * then to whoever will use it up within `days`, since a member eats its own load first. With `ownFirst`, that aim comes
 * first. Null if one fits nowhere.
 */
export function handOut(
  bearers: readonly Bearer[],
  orders: readonly Order[],
  days: number,
  ownFirst: boolean,
): Loading | null {
  const room = sumOf(bearers, ({ mass, limit }) => Math.max(0, limit - mass));
  const weight = sumOf(orders, ({ item, quantity }) => quantity * massOfOne(item));
  if (exceeds(weight, room)) return null;
  const laden = bearers.map((bearer) => ({ ...bearer }));
  // For each supply, the days of it that each member would still use up itself.
  const wanted = new Map<string, number[]>(
    NEEDS.map((need) => [need, bearers.map(({ needs, has }) => needs[need] * days - has[need])]),
  );
  const loading = orders.map(() => bearers.map(() => 0));
  const heaviestFirst = [...orders.entries()].sort(([, a], [, b]) => massOfOne(b.item) - massOfOne(a.item));
  for (const [row, { item, quantity }] of heaviestFirst) {
    const [counts = [], wants = [], each] = [
      loading[row],
      wanted.get(field(item, "supply")),
      massOfOne(item),
    ];
    for (let left = quantity, part = Math.ceil(quantity / PARTS); left > 0;) {
      const count = Math.min(left, part);
      const member = choose(laden, wants, count * each, ownFirst);
      if (member === undefined) {
        if (count === 1) return null;
        part = Math.ceil(count / 2);
        continue;
      }
      counts[member] = (counts[member] ?? 0) + count;
      wants[member] = (wants[member] ?? 0) - count * daysInOne(item);
      burden(laden, member, count * each);
      left -= count;
    }
  }
  return loading;
}
