import type { Leg } from "../../rules/journey/route.ts";
import { exceeds } from "../../rules/measure/ticks.ts";
import type { Trail } from "../../rules/travel-map/trail.ts";
import { cornersOf, type Waypoint } from "../movement/waypoints.ts";
import { Countryside } from "./countryside.ts";

/** A path on a travel map, as a route. */
export interface Course {
  route: Leg[];
  trail: Trail;
}

function isAlike(a: Leg, b: Leg): boolean {
  return JSON.stringify({ ...a, km: 0 }) === JSON.stringify({ ...b, km: 0 });
}

/** Neighbors of one kind become one leg, and so does a sliver between two borders that are all but the same. */
function joined(legs: readonly Leg[]): Leg[] {
  const route: Leg[] = [];
  for (const leg of legs) {
    const last = route.at(-1);
    if (last && (isAlike(last, leg) || !exceeds(leg.km, 0))) last.km += leg.km;
    else if (exceeds(leg.km, 0)) route.push({ ...leg });
  }
  return route;
}

/** The country along a trail, as this user knows it. */
export function routeAlong(
  token: TokenDocument.Implementation,
  { footsteps }: Trail,
  countryside: Countryside = new Countryside(token),
): Leg[] {
  const centers = footsteps.map(({ x, y }) => token.getCenterPoint({ x, y }));
  const kmAt = (index: number): number => footsteps[index]?.km ?? 0;
  return joined(
    centers.flatMap((to, index) =>
      countryside.legsOf(centers[index - 1] ?? to, to, kmAt(index) - kmAt(index - 1)),
    ),
  );
}

/** The ruler and the drop both ask this, so the trip is the one that was measured. */
export function courseOf(token: TokenDocument.Implementation, path: readonly Waypoint[]): Course {
  const countryside = new Countryside(token);
  // Foundry fills in no cells for a teleport, but a party walks whichever action its token has.
  const walked = cornersOf(path).map(({ x, y }) => ({ x, y, action: "walk" }));
  const places = token.getCompleteMovementPath(walked);
  const kms = countryside.measure(places.map((place) => token.getCenterPoint(place)));
  const footsteps = places.map(({ x, y }, index) => ({ x, y, km: kms[index] ?? 0 }));
  const trail = { sceneId: countryside.scene.id ?? "", footsteps };
  return { route: routeAlong(token, trail, countryside), trail };
}
