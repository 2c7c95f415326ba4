import { type Need, NEEDS } from "../figure/figure.ts";
import type { PlanContext } from "../inventory/operations.ts";
import { exceeds, fromTicks, toTicks } from "../measure/ticks.ts";
import type { JourneyRules, LoadState } from "../ruleset/types.ts";
import { needOf, needsOnRoute, ration } from "./needs.ts";
import type { JourneyTerms } from "./terms.ts";
import { Traveler } from "./traveler.ts";

/** Days of each supply. */
export type Supplies = Record<Need, number>;

export interface MemberDay {
  /** At the start of the day, in pounds. */
  load: number;
  state: LoadState;
  /** How far it could go that day. For a rider, that is how far its mount could. */
  km: number;
  /** What was taken from its gear at the end of the day, for itself or for others. */
  used: Supplies;
}

export interface JourneyDay {
  km: number;
  /** Who lacked what at the end of the day. `member` is an index. */
  short: { member: number; supply: Need }[];
  members: MemberDay[];
}

export interface MemberTotals {
  used: Supplies;
  /** The hit points that it regains, if it lacks that many. */
  healing: number;
  /** Its points of MA penalty from going short, at the end. */
  hunger: number;
}

export interface Journey {
  km: number;
  days: JourneyDay[];
  members: MemberTotals[];
  /** The world time that passes. */
  seconds: number;
}

function nothing(): Supplies {
  return { food: 0, water: 0, fodder: 0 };
}

function march(travelers: readonly Traveler[], kmPerMeter: number): JourneyDay {
  const members = travelers.map((traveler) => {
    const { load, mount } = traveler.draft;
    const { walk } = (mount && travelers.find(({ draft }) => draft === mount)) ?? traveler;
    const km = traveler.state === "overburdened" ? 0 : fromTicks(toTicks(walk * kmPerMeter));
    return { load, state: traveler.state, km, used: nothing() };
  });
  return { km: Math.min(...members.map(({ km }) => km)), short: [], members };
}

function serve(context: PlanContext, travelers: readonly Traveler[], supply: Need, day: JourneyDay): void {
  const needs = travelers.map(({ draft }) => needOf(draft.figure, supply));
  if (!needs.some(Boolean)) return;
  const stocks = travelers.map((traveler) => traveler.stockOf(supply));
  const { given, lacking } = ration(needs, stocks);
  for (const [member, { used }] of day.members.entries()) {
    used[supply] = given[member] ?? 0;
    if (used[supply] > 0) travelers[member]?.give(context, supply, used[supply]);
    if (lacking[member]) day.short.push({ member, supply });
  }
}

/**
 * Lives through the days on a plan's drafts, which are the members in their order. The forecast and Travel both call
 * this, so they cannot disagree. It ends early on the day that covers `untilKm`, or that shows that no day will.
 */
export function passDays(
  context: PlanContext,
  { days, terrain = "road", water, grazing, rest }: JourneyTerms,
  rules: JourneyRules,
  untilKm?: number,
): Journey {
  const travelers = [...context.drafts.values()].map((draft) => new Traveler(draft));
  const supplies = needsOnRoute({ water, grazing });
  const members = travelers.map(({ hunger }) => ({ used: nothing(), healing: 0, hunger }));
  const journey: Journey = { km: 0, days: [], members, seconds: 0 };
  const secondsPerDay = rules.hoursPerDay * 3600;
  let isStranded: boolean;
  do {
    // An effect counts for a day only if it outlasts that day.
    for (const { draft } of travelers) draft.lookAhead(journey.seconds + secondsPerDay);
    const day = march(travelers, rest ? 0 : rules.kmPerMeter * rules.terrain[terrain]);
    // Only a lighter load, or the end of an effect or of its hunger, can get a figure going again.
    let mayImprove = travelers.some(({ isBurning, draft }) => isBurning || draft.hasTimedEffects);
    for (const supply of supplies) serve(context, travelers, supply, day);
    day.short.sort((a, b) => a.member - b.member);
    context.now += secondsPerDay;
    const short = new Set(day.short.map(({ member }) => member));
    for (const [member, totals] of members.entries()) {
      for (const supply of supplies) totals.used[supply] += day.members[member]?.used[supply] ?? 0;
      mayImprove ||= totals.hunger > 0 && !short.has(member);
      totals.hunger = short.has(member) ? totals.hunger + rules.shortPenalty : 0;
      if (!short.has(member)) totals.healing += rest ? rules.restHealing : rules.marchHealing;
    }
    for (const [member, traveler] of travelers.entries()) {
      traveler.hunger = members[member]?.hunger ?? 0;
      traveler.burnLights(context);
    }
    isStranded =
      day.km === 0 && !mayImprove && !day.members.some(({ used }) => NEEDS.some((need) => used[need]));
    journey.days.push(day);
    journey.km = fromTicks(toTicks(journey.km + day.km));
    journey.seconds += secondsPerDay;
  } while (
    journey.days.length < days &&
    (untilKm === undefined || (exceeds(untilKm, journey.km) && !isStranded))
  );
  return journey;
}
