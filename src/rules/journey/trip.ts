import type { Trail } from "../travel-map/trail.ts";
import type { Journey } from "./days.ts";
import { lengthOf, roundKm, type Route, routeAfter, routeBefore } from "./route.ts";

/** Where the party means to go. */
export interface TripPlan {
  route: Route;
  /** Whether it forages where it can. */
  forage?: boolean;
  /** The way on a travel map. */
  map?: Trail;
}

export interface Trip extends TripPlan {
  /** The kilometers and the days that are behind the party. */
  done: number;
  days: number;
}

export function startTrip({ route, forage = false, map }: TripPlan): Trip {
  return { route, forage, map, done: 0, days: 0 };
}

export function tripAfter(trip: Trip, { km, days }: Journey): Trip {
  return { ...trip, done: roundKm(trip.done + km), days: trip.days + days.length };
}

/** A trip with other legs ahead of it. What is done stays done, and a trip that is over makes way for a new one. */
export function reroute(trip: Trip | null, ahead: Route, forage: boolean): Trip {
  if (!trip || routeAfter(trip.route, trip.done).length === 0) return startTrip({ route: ahead, forage });
  const { route, done, days } = trip;
  return { route: [...routeBefore(route, done), ...ahead], forage, done, days };
}

/** Whether the second half of a typed trip retraces its first. */
function isRetraced({ route, map }: Trip): boolean {
  return !map && route.length % 2 === 0 && JSON.stringify(route) === JSON.stringify(route.toReversed());
}

/** How far the party still has to go before it turns back. It is 0 on any other trip. */
export function kmToTurn(trip: Trip | null): number {
  return trip && isRetraced(trip) ? Math.max(0, lengthOf(trip.route) / 2 - trip.done) : 0;
}

export function isBackAtStart(trip: Trip): boolean {
  return isRetraced(trip) && routeAfter(trip.route, trip.done).length === 0;
}
