import { partyOf } from "../../commands/journey/party.ts";
import { amendTrip, setTrip } from "../../commands/journey/trip.ts";
import { distanceUnit, kmPerUnit } from "../../queries/journey.ts";
import { currentTrip, legsAhead, tripAsKnown } from "../../queries/trip.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import { type Country, type Leg, thereAndBack } from "../../rules/journey/route.ts";
import { checkMembers, checkTerms } from "../../rules/journey/terms.ts";
import type { Trip } from "../../rules/journey/trip.ts";
import { parseDistanceUnit } from "../../rules/measure/distance-unit.ts";
import { parseCount, parseNumber } from "../../rules/measure/parse-number.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** A leg as it was typed, which may be half done. A stored leg shows rounded, so `km` keeps its exact length until it is edited. */
interface TypedLeg extends Partial<Leg> {
  distance: string;
}

/** What the user has entered. With no distance, the country of the one leg holds for some number of days. */
interface Choices {
  days: string;
  /** Those that are still ahead. */
  legs: [TypedLeg, ...TypedLeg[]];
  andBack: boolean;
  foraging: boolean;
}

const entered: Choices = { days: "1", legs: [{ distance: "" }], andBack: false, foraging: false };

/** The stored trip, and the unit, that `entered` was last brought into line with. */
let followed = "";
/** While this tab's own changes are on their way, what is stored is older than what is entered. */
let storing = 0;

function stateOfTrip(trip: Trip | null): string {
  return trip ? JSON.stringify([trip, distanceUnit()]) : "";
}

function typed({ km, ...country }: Leg): TypedLeg {
  return { ...country, km, distance: String(Number((km / kmPerUnit()).toFixed(1)) || km / kmPerUnit()) };
}

/**
 * The party view, the journey window and Share the load all reckon with the same way. It follows the stored trip, and a
 * player can try another until that next changes.
 */
export function choices(): Choices {
  if (storing > 0) return entered;
  const trip = tripAsKnown();
  const state = stateOfTrip(trip);
  if (followed === state) return entered;
  followed = state;
  // A party that has arrived is in the country of its last leg.
  const [first = { ...trip?.route.at(-1), km: undefined, distance: "" }, ...others] =
    legsAhead(trip).map(typed);
  return Object.assign(entered, { legs: [first, ...others], andBack: false, foraging: !!trip?.forage });
}

export function choose(change: (choices: Choices) => unknown): void {
  change(choices());
  Hooks.callAll("packAndPace.outlookChanged");
}

/** The entered legs, or null while no distance is entered. A leg that has none yet is left out. */
export function chosenRoute(): Outcome<{ route: Leg[] | null }> {
  const route: Leg[] = [];
  for (const { distance, km, ...country } of choices().legs) {
    const parsed = km ? { ok: true as const, km } : parseDistance(distance);
    if (!parsed.ok) return parsed;
    if (parsed.km !== null) route.push({ ...country, km: parsed.km });
  }
  if (route.length === 0) return { ok: true, route: null };
  const whole = entered.andBack ? thereAndBack(route) : route;
  return checkTerms({ route: whole }) ?? { ok: true, route: whole };
}

/** The country that the party is in, where `forage` says that it forages there. */
export function chosenCountry(): Country {
  const { legs, foraging } = choices();
  const [{ terrain, water, grazing, forage, inn, encounters }] = legs;
  return { terrain, water, grazing, forage: foraging && !!forage, inn, encounters };
}

/** The party on a route, or without one in the country that it is in. */
export function itineraryOf(actors: readonly Actor.Implementation[], route: Leg[] | null = null): Itinerary {
  return { ...partyOf(actors), ...(route ? { route, forage: choices().foraging } : chosenCountry()) };
}

/** Whether the legs were drawn on a travel map, and so cannot be typed over. */
export function isFromMap(): boolean {
  const trip = currentTrip();
  return !!trip?.map && legsAhead(trip).length > 0;
}

/** Makes what the GM has entered the trip, for everyone. A trip that has begun is not lost to an emptied field. */
export async function storeChoices(): Promise<boolean> {
  const [chosen, forage] = [chosenRoute(), entered.foraging];
  if (!chosen.ok || (!chosen.route && currentTrip()?.days !== 0)) return true;
  const days = currentTrip()?.days ?? 0;
  storing++;
  const { route } = chosen;
  const stored = await (route
    ? amendTrip({ ahead: isFromMap() ? undefined : route, forage })
    : setTrip(null));
  storing--;
  // If the party has traveled meanwhile, the entered legs are out of date after all.
  if (stored.ok && (currentTrip()?.days ?? 0) <= days) followed = stateOfTrip(tripAsKnown());
  return stored.ok;
}

export function chosenDays(actors: readonly Actor.Implementation[]): Outcome<{ value: number }> {
  const parsed = parseCount(entered.days.trim() || "1");
  return parsed.ok ? (checkMembers(actors) ?? checkTerms({ days: parsed.value }) ?? parsed) : parsed;
}

/** A typed distance in km. A bare number is in the world's unit. Null while none is entered. */
export function parseDistance(text: string): Outcome<{ km: number | null }> {
  if (!text.trim()) return { ok: true, km: null };
  const number = text.replace(/\p{L}.*$/u, "");
  const unit = parseDistanceUnit(text.slice(number.length));
  const parsed = parseNumber((unit ? number : text).trim());
  if (!parsed.ok) return parsed;
  const km = parsed.value * kmPerUnit(unit ?? undefined);
  return km > 0 ? { ok: true, km } : refuse("badDistance");
}
