import { setting } from "../data/settings.ts";
import { type Leg, lengthOf, type Route, routeAfter } from "../rules/journey/route.ts";
import { checkTerms } from "../rules/journey/terms.ts";
import type { Trip } from "../rules/journey/trip.ts";
import { Countryside } from "./travel-map/countryside.ts";
import { routeAlong } from "./travel-map/course.ts";
import { partyTokens } from "./travel-map/party-token.ts";

/** The party's trip, finished or not. A macro can store anything in a setting, and what is no trip counts as none. */
export function currentTrip(): Trip | null {
  const { route = [], done = 0, days = 0, forage = false, ...more } = setting("trip") ?? {};
  const isSound = !checkTerms({ route, forage }) && done >= 0 && Number.isInteger(days);
  return isSound ? { ...more, route, done, days, forage } : null;
}

/** The legs that are still to go. */
export function legsAhead(trip: Trip | null): Leg[] {
  return trip ? routeAfter(trip.route, trip.done) : [];
}

/** The trip, if the party has set out on it and not yet arrived. */
export function tripUnderWay(): Trip | null {
  const trip = currentTrip();
  return trip?.days && legsAhead(trip).length > 0 ? trip : null;
}

/** A player knows no more of the country on a map than their own ruler would show. */
function routeAsKnown({ route, map }: Trip): Route {
  if (!map) return route.map(({ encounters: _table, ...leg }) => leg);
  const [token] = partyTokens(game.scenes.get(map.sceneId));
  return token ? routeAlong(token, map) : [{ km: lengthOf(route) }];
}

/** The trip as this user may know it. */
export function tripAsKnown(): Trip | null {
  const trip = currentTrip();
  if (!trip || game.user.isGM) return trip;
  const { forage, done, days } = trip;
  return { route: routeAsKnown(trip), forage, done, days };
}

/** Whether a token stands at an inn. Undefined if its map has none, and so does not say where the towns are. */
export function isAtInn(token: TokenDocument.Implementation): boolean | undefined {
  const countryside = new Countryside(token);
  if (!countryside.tracts.some(({ country }) => country.inn)) return undefined;
  return !!countryside.around(token.getCenterPoint()).inn;
}

/** Whether shops and an inn are at hand. Travel or the GM says so, or until then a travel map. A party starts in town. */
export function isInTown(): boolean {
  const onMap = (): boolean | undefined =>
    game.scenes.contents
      .flatMap(partyTokens)
      .map(isAtInn)
      .find((known) => known !== undefined);
  return setting("whereabouts").inTown ?? onMap() ?? true;
}
