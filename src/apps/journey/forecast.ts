import type { Need } from "../../rules/figure/figure.ts";
import { coveredBy, forecastJourney, type JourneyDay } from "../../rules/journey/days.ts";
import { type Itinerary, supplyDays } from "../../rules/journey/outlook.ts";
import type { PreparedParty } from "../../rules/journey/party.ts";
import { lengthOf } from "../../rules/journey/route.ts";
import type { Outcome } from "../../rules/refusal.ts";

/** What the chart and its table show. */
export interface Forecast {
  names: string[];
  /** Whether the party has to stay because of one that nobody bears, be it among the `names` or not. */
  isHeldUp: boolean;
  /** `covered` is the distance from the start, in km. */
  days: (JourneyDay & { covered: number })[];
  /** Those that are drawn on, and the days before someone goes short of each. Null if it lasts the route. */
  supplies: { supply: Need; days: number | null }[];
  /** The length of the route, the day of arrival if there is one, and how far the party gets. */
  goal: { km: number; day: number | null; reach: number } | null;
}

/** Without a route, the chart looks a week ahead, and up to a month to show a supply running out. */
const WEEK = 7;
const MONTH = 30;

/**
 * The forecast for the route, or without one for at least so many days. All the members count toward it, but only those
 * that are `shown` have their own name and load in it.
 */
export function forecastOf(
  party: PreparedParty,
  way: Itinerary,
  shown: readonly boolean[],
  count: number,
): Outcome<Forecast> {
  const { route } = way;
  const lasting = route ? [] : supplyDays(party, way);
  const shortDays = lasting.map((each) => each.days + 1).filter((day) => day <= MONTH);
  const plan = forecastJourney(party, route ? way : { ...way, days: Math.max(count, WEEK, ...shortDays) });
  if (!plan.ok) return plan;
  const isShown = (_member: unknown, index: number): boolean => !!shown[index];
  const covered = coveredBy(plan.days);
  const supplies = party.start.left.flatMap(({ supply, days }) => {
    const fed = plan.days.findIndex(({ short }) => short.some((each) => each.supply === supply));
    if (fed >= 0) return { supply, days: fed };
    return plan.members.some(({ used }) => used[supply] > 0) ? { supply, days: route ? null : days } : [];
  });
  const day = plan.stop === "arrived" ? plan.days.length : null;
  return {
    ok: true,
    names: way.members.filter(isShown).map(({ name }) => name ?? ""),
    days: plan.days.map((each, index) => ({
      ...each,
      members: each.members.filter(isShown),
      covered: covered[index] ?? 0,
    })),
    isHeldUp: party.start.members.some(({ mustBeCarried }) => mustBeCarried),
    supplies,
    goal: route ? { km: lengthOf(route), day, reach: plan.km } : null,
  };
}
