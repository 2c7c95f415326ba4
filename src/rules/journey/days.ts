import { LIMITS } from "../limits.ts";
import { exceeds } from "../measure/ticks.ts";
import { sumOf } from "../party/sums.ts";
import { type Outcome, refuse } from "../refusal.ts";
import {
  type Evening,
  type MemberPace,
  type MemberTotals,
  type Night,
  noSupplies,
  type Supplies,
} from "./company.ts";
import { needsOnRoute } from "./needs.ts";
import type { Morning, PreparedParty, SupplyDays } from "./party.ts";
import { type Country, marchOn, type Milestone, roundKm, shareOfMarch } from "./route.ts";
import { checkPassable, checkTerms, type JourneyTerms, legsOf } from "./terms.ts";

export interface MemberDay extends MemberPace {
  /** What was taken from its gear at the end of the day, for itself or for others. */
  used: Supplies;
}

export interface JourneyDay extends Pick<Night, "short" | "paid" | "alighted"> {
  km: number;
  /** The index of the leg in which it ends. */
  leg: number;
  foraged: boolean;
  members: MemberDay[];
}

/**
 * Why a journey ends: its distance is covered, its days are over, someone would go short, or it cannot move again.
 * Only Travel meets with an `encounter`, and no forecast does.
 */
export type Stop = "arrived" | "days" | "short" | "stranded" | "encounter";

export interface Journey {
  km: number;
  days: JourneyDay[];
  members: MemberTotals[];
  /** The world time that passes. */
  seconds: number;
  stop: Stop;
  /** At the end. */
  left: SupplyDays;
  /** What the inns cost. */
  paid: number;
}

/** The distance from the start at the end of each day. */
export function coveredBy(days: readonly JourneyDay[]): number[] {
  let covered = 0;
  return days.map(({ km }) => (covered = roundKm(covered + km)));
}

/** How a day that ends in a country is spent. Its `forage` says that the party has foraged. */
export function eveningIn(country: Country, rest: boolean = false): Evening {
  return { draws: needsOnRoute(country), inn: !!country.inn, rest };
}

/** A journey, and the morning after it. */
export function passDays(
  party: PreparedParty,
  terms: JourneyTerms,
): Outcome<{ journey: Journey; morning: Morning }> {
  const { rules, wheels } = party;
  const refusal = checkTerms(terms) ?? (terms.rest ? null : checkPassable(legsOf(terms), wheels, rules));
  if (refusal) return refusal;
  const legs = legsOf(terms);
  let length = 0;
  const stretches = legs.map((leg) => ({
    end: roundKm((length += leg.km)),
    share: terms.rest ? 0 : shareOfMarch(leg, wheels, rules),
    farEnd: leg.farEnd,
  }));
  const goal = Math.min(roundKm(length), terms.untilKm ?? Infinity);
  const days: JourneyDay[] = [];
  let [morning, at]: [Morning, Milestone] = [party.start, { leg: 0, km: 0 }];
  let stop: Stop | undefined;
  while (!stop) {
    // A party forages only on a day that its shorter march ends in country with forage.
    const foraging = terms.forage ? marchOn(stretches, at, morning.km * rules.forageMarch) : undefined;
    const foraged = !!foraging && !!legs[foraging.leg]?.forage;
    const to = foraged ? foraging : marchOn(stretches, at, morning.km);
    const next = party.after(morning, eveningIn({ ...legs[to.leg], forage: foraged }, terms.rest));
    const { short = [], used = [], paid = null, alighted = [], mayImprove } = next.last?.night ?? {};
    if (terms.rest && terms.inn && paid === null)
      return refuse("innTooDear", { money: party.innPrice * (terms.days ?? 1), count: days.length });
    if (terms.untilShort && short.length > 0) {
      stop = "short";
      break;
    }
    const share = (stretches[to.leg]?.share ?? 0) * (foraged ? rules.forageMarch : 1);
    const members = morning.members.map(({ load, state, km, mustBeCarried }, member) => ({
      load,
      state,
      km: roundKm(km * share),
      mustBeCarried,
      used: used[member] ?? noSupplies(),
    }));
    days.push({ km: roundKm(to.km - at.km), leg: to.leg, foraged, paid, short, alighted, members });
    if (!exceeds(goal, to.km)) stop = "arrived";
    else if (goal < Infinity && to.km === at.km && !mayImprove) stop = "stranded";
    else if (days.length === (terms.days ?? LIMITS.journeyDays)) stop = "days";
    [morning, at] = [next, to];
  }
  const journey = {
    km: at.km,
    days,
    members: morning.totals,
    seconds: days.length * rules.hoursPerDay * 3600,
    stop,
    left: morning.left,
    paid: sumOf(days, ({ paid }) => paid ?? 0),
  };
  return { ok: true, journey, morning };
}

/** How far a prepared party gets, day by day. */
export function forecastJourney(party: PreparedParty, terms: JourneyTerms): Outcome<Journey> {
  const passed = passDays(party, terms);
  return passed.ok ? { ok: true, ...passed.journey } : passed;
}
