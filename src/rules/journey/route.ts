import { exceeds, fromTicks, toTicks } from "../measure/ticks.ts";
import { sumOf } from "../party/sums.ts";
import type { JourneyRules, Terrain } from "../ruleset/types.ts";

/** What the way is like. Left out, it is a road with nothing at hand. */
export interface Country {
  terrain?: Terrain;
  /** Water is at hand, so nobody draws on a skin. */
  water?: boolean;
  /** There is grazing, so no fodder is used. */
  grazing?: boolean;
  /** A party that forages finds food here. */
  forage?: boolean;
  /** A day that ends here is spent at an inn, if the party can pay. */
  inn?: boolean;
  /** The UUID of the roll table that its encounters come from. No forecast reads it. */
  encounters?: string;
}

export interface Leg extends Country {
  km: number;
  /** The party turns back where this leg ends. The adventure lies there, so no day's march goes past it. */
  farEnd?: boolean;
}

export type Route = readonly Leg[];

/** Without the dust of binary fractions, so that a march which reaches the end of a leg is seen to. */
export function roundKm(km: number): number {
  return fromTicks(toTicks(km));
}

export function lengthOf(route: Route): number {
  return roundKm(sumOf(route, ({ km }) => km));
}

/** What is left of a route once so much of it is done. */
export function routeAfter(route: Route, done: number): Leg[] {
  let end = 0;
  return route.flatMap((leg) => {
    end += leg.km;
    return exceeds(end, done) ? { ...leg, km: Math.min(leg.km, roundKm(end - done)) } : [];
  });
}

/** The first so many kilometers of a route. */
export function routeBefore(route: Route, done: number): Leg[] {
  return routeAfter(route.toReversed(), lengthOf(route) - done).reverse();
}

export function thereAndBack(route: Route): Leg[] {
  const back = route.map(({ farEnd: _earlier, ...leg }) => leg);
  return [
    ...back.map((leg, index) => (index < back.length - 1 ? leg : { ...leg, farEnd: true })),
    ...back.toReversed(),
  ];
}

/** How far along a route the party turns back. It is 0 if it does not. */
export function kmToTurn(route: Route): number {
  return lengthOf(route.slice(0, route.slice(0, -1).findIndex(({ farEnd }) => farEnd) + 1));
}

/** What is left of a day's march in a country. It is 0 where the party cannot go. */
export function shareOfMarch({ terrain = "road" }: Country, wheels: boolean, rules: JourneyRules): number {
  const onWheels = { road: 1, rough: rules.wheelsInRough, mountain: 0 };
  return rules.terrain[terrain] * (wheels ? onWheels[terrain] : 1);
}

/** A leg as one party walks it. */
export interface Stretch extends Pick<Leg, "farEnd"> {
  /** The distance from the start of the route to the leg's end. */
  end: number;
  share: number;
}

/** A point of a route: the index of its leg, and its distance from the start. */
export interface Milestone {
  leg: number;
  km: number;
}

/** Where a march of so many kilometers of road ends. It is spent across the legs in proportion. */
export function marchOn(stretches: readonly Stretch[], from: Milestone, roadKm: number): Milestone {
  let [{ leg, km }, left] = [from, roadKm];
  for (;;) {
    const { end = km, share = 0, farEnd } = stretches[leg] ?? {};
    const reach = km + left * share;
    if (!exceeds(reach, end) || leg === stretches.length - 1 || (farEnd && exceeds(end, from.km)))
      return { leg, km: Math.min(end, roundKm(reach)) };
    [leg, km, left] = [leg + 1, end, left - (end - km) / share];
  }
}
