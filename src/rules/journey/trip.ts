import type { Trail } from "../travel-map/trail.ts";
import type { Journey } from "./days.ts";
import { kmToTurn, roundKm, type Route, routeAfter, routeBefore } from "./route.ts";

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

export function isBackAtStart({ route, done }: Trip): boolean {
  return kmToTurn(route) > 0 && routeAfter(route, done).length === 0;
}
