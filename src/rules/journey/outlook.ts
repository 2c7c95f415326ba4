import { LIMITS } from "../limits.ts";
import { exceeds } from "../measure/ticks.ts";
import type { Outcome } from "../refusal.ts";
import type { Ruleset } from "../ruleset/types.ts";
import type { Journey } from "./days.ts";
import { needsOnRoute } from "./needs.ts";
import { PreparedParty, type SupplyDays } from "./party.ts";
import { type JourneyInput, planJourney } from "./plan.ts";
import type { Country } from "./route.ts";

/** Who travels and through what, for however long it takes. */
export type Itinerary = Omit<JourneyInput, "days" | "untilKm" | "untilShort" | "rest">;

/** For each supply that someone draws on in a country, the whole days for which nobody goes short of it. */
export function supplyDays({ start }: PreparedParty, country: Country): SupplyDays {
  return start.left.filter(({ supply }) => needsOnRoute(country).includes(supply));
}

/** The journey that covers a distance, hungry or not. `day` is that of arrival, or null if the party never arrives. */
export function planArrival(
  way: Itinerary,
  km: number,
  ruleset: Ruleset,
): Outcome<Journey & { day: number | null }> {
  const plan = planJourney({ ...way, days: LIMITS.journeyDays, untilKm: km }, ruleset);
  return plan.ok ? { ...plan, day: exceeds(km, plan.km) ? null : plan.days.length } : plan;
}
