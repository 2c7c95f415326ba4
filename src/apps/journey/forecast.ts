import { activeRuleset } from "../../data/ruleset-setting.ts";
import type { Need } from "../../rules/figure/figure.ts";
import type { JourneyDay } from "../../rules/journey/days.ts";
import { planArrival, type Itinerary, supplyDays } from "../../rules/journey/outlook.ts";
import { planJourney } from "../../rules/journey/plan.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Outcome } from "../../rules/refusal.ts";

/** What the chart and its table show. */
export interface Forecast {
  names: string[];
  /** `covered` is the distance from the start, in km. */
  days: (JourneyDay & { covered: number })[];
  supplies: { supply: Need; days: number }[];
  /** The distance that was asked for, the day of arrival if there is one, and how far the party gets. */
  goal: { km: number; day: number | null; reach: number } | null;
}

/** Without being asked, the chart looks a week ahead, and up to a month to show a supply running out. */
const WEEK = 7;
const MONTH = 30;

/**
 * The forecast for at least so many days, and for as long as it takes to cover `km`. All the members count toward it,
 * but only those that are `shown` have their own name and load in it.
 */
export function forecastOf(
  route: Itinerary,
  shown: readonly boolean[],
  days: number,
  km: number | null,
): Outcome<Forecast> {
  const ruleset = activeRuleset();
  const arrival = km === null ? null : planArrival(route, km, ruleset);
  if (arrival?.ok === false) return arrival;
  const supplies = supplyDays(route);
  const shortDays = supplies.map((each) => each.days + 1).filter((day) => day <= MONTH);
  const lastMarch = (arrival?.days.findLastIndex((day) => day.km > 0) ?? -1) + 1;
  const wanted = arrival?.day ? [arrival.day] : [WEEK, lastMarch, ...shortDays];
  const plan = planJourney(
    { ...route, days: Math.max(days, Math.min(LIMITS.journeyDays, Math.max(...wanted))) },
    ruleset,
  );
  if (!plan.ok) return plan;
  let covered = 0;
  const isShown = (_member: unknown, index: number): boolean => !!shown[index];
  return {
    ok: true,
    names: route.members.filter(isShown).map(({ name }) => name ?? ""),
    days: plan.days.map((day) => ({
      ...day,
      members: day.members.filter(isShown),
      covered: (covered += day.km),
    })),
    supplies,
    goal: arrival && km !== null ? { km, day: arrival.day, reach: arrival.km } : null,
  };
}
