import { LIMITS } from "../limits.ts";
import { type Refusal, refuse, shown } from "../refusal.ts";
import { type JourneyRules, TERRAINS } from "../ruleset/types.ts";
import { type Country, type Leg, lengthOf, type Route, shareOfMarch } from "./route.ts";

/** What the GM picks for a journey. Its country is that of the whole way, or of the legs that do not give their own. */
export interface JourneyTerms extends Omit<Country, "forage"> {
  /** With a route it can be left out, and is the most that the journey takes. */
  days?: number;
  route?: Route;
  /** The party forages wherever the country lets it. Without a route, that is everywhere. */
  forage?: boolean;
  /** The days are spent in camp, or at the inn. */
  rest?: boolean;
  /** Ends the journey before the first day on which someone would go short. */
  untilShort?: boolean;
  /** Ends the journey on the day that covers this distance, or from which the party will never move again. */
  untilKm?: number;
}

/** The legs that some terms come to. Without a route there is one, which has no end. */
export function legsOf({ route, terrain, water, grazing, forage, inn, encounters }: JourneyTerms): Leg[] {
  return (route ?? [{ km: Infinity, forage }]).map((leg: Leg) => ({
    km: leg.km,
    terrain: leg.terrain ?? terrain ?? "road",
    water: leg.water ?? water ?? false,
    grazing: leg.grazing ?? grazing ?? false,
    forage: leg.forage ?? false,
    inn: leg.inn ?? inn ?? false,
    encounters: leg.encounters ?? encounters ?? "",
    ...(leg.farEnd && { farEnd: true }),
  }));
}

export function checkFlags<Flags>(flags: Flags, fields: readonly (keyof Flags & string)[]): Refusal | null {
  const field = fields.find((each) => flags[each] !== undefined && typeof flags[each] !== "boolean");
  return field ? refuse("badJourneyFlag", { field, value: shown(flags[field]) }) : null;
}

function checkCountry(country: Country): Refusal | null {
  const { terrain = "road", encounters = "" } = country;
  if (!TERRAINS.includes(terrain))
    return refuse("badTerrain", { value: shown(terrain), options: TERRAINS.join(", ") });
  if (typeof encounters !== "string") return refuse("badLegTable", { value: shown(encounters) });
  return checkFlags(country, ["water", "grazing", "forage", "inn"]);
}

function checkRoute(route: Route): Refusal | null {
  if (!Array.isArray(route as unknown)) return refuse("badRoute", { value: shown(route) });
  if (route.length === 0) return refuse("emptyRoute");
  if (route.length > LIMITS.routeLegs)
    return refuse("tooManyLegs", { limit: LIMITS.routeLegs, value: route.length });
  for (const [index, leg] of route.entries()) {
    if (typeof leg?.km !== "number" || !(leg.km > 0))
      return refuse("badLeg", { leg: index + 1, value: shown(leg?.km) });
    const refusal = checkCountry(leg) ?? checkFlags(leg, ["farEnd"]);
    if (refusal) return refusal;
  }
  const length = lengthOf(route);
  if (length === 0) return refuse("emptyRoute");
  return length > LIMITS.routeKm ? refuse("endlessRoute", { limit: LIMITS.routeKm }) : null;
}

/** Why values from a macro or from another client make no party. */
export function checkMembers(members: unknown): Refusal | null {
  if (!Array.isArray(members)) return refuse("badMembers");
  if (members.length === 0) return refuse("noTravelers");
  if (members.length <= LIMITS.journeyMembers) return null;
  return refuse("tooManyTravelers", { limit: LIMITS.journeyMembers, value: members.length });
}

/** Why values from a macro or from another client make no journey. */
export function checkTerms(terms: JourneyTerms): Refusal | null {
  const { route, days = route === undefined ? undefined : 1 } = terms;
  if (days === undefined || !Number.isInteger(days) || days < 1 || days > LIMITS.journeyDays)
    return refuse("badDays", { value: shown(days), limit: LIMITS.journeyDays });
  if (route !== undefined && terms.rest === true) return refuse("restOnRoute");
  return (
    checkCountry(terms) ??
    checkFlags(terms, ["rest", "untilShort"]) ??
    (route === undefined ? null : checkRoute(route))
  );
}

/** Why a party cannot go all the way along some legs. */
export function checkPassable(legs: Route, wheels: boolean, rules: JourneyRules): Refusal | null {
  const index = legs.findIndex((leg) => shareOfMarch(leg, wheels, rules) === 0);
  return index < 0 ? null : refuse("impassable", { leg: index + 1 });
}
