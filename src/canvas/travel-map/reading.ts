import { choices } from "../../apps/journey/choices.ts";
import { describeRefusal, formatList, formatNumber, t } from "../../i18n.ts";
import type { Waypoint } from "../../queries/movement/waypoints.ts";
import { type Course, courseOf } from "../../queries/travel-map/course.ts";
import { isPartyToken, kmPerSceneUnit } from "../../queries/travel-map/party-token.ts";
import { coveredBy, forecastJourney, type Journey } from "../../rules/journey/days.ts";
import type { PreparedParty } from "../../rules/journey/party.ts";
import { routeAfter, shareOfMarch } from "../../rules/journey/route.ts";
import { exceeds } from "../../rules/measure/ticks.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { placeOnTrail } from "../../rules/travel-map/trail.ts";
import { type Mark, type RulerWaypoint, splitAt, stepsAt } from "../paths.ts";

import { knownParty } from "./party.ts";

type Token = TokenDocument.Implementation;

/** What the forecast says of a whole path. */
interface Verdict extends Course {
  /** How far the party gets before it goes short. Left out for a user who may not know. */
  fed?: number;
  /** What follows the distance in the last label. */
  remarks: string[];
  /** The distance from the start at the end of each day. */
  covered?: number[];
}

/** The days of marching, of which the last may be only a part. */
function marchingDays({ wheels, rules }: PreparedParty, { route }: Course, { days }: Journey): number {
  const legs = routeAfter(route, coveredBy(days).at(-2) ?? 0);
  const effort = sumOf(legs, (leg) => leg.km / shareOfMarch(leg, wheels, rules));
  const march = Math.min(...(days.at(-1)?.members ?? []).map(({ km }) => km));
  const part = (effort * shareOfMarch(route.at(-1) ?? {}, wheels, rules)) / march;
  return days.length - 1 + Math.ceil(Math.min(1, part) * 10 - 1e-6) / 10;
}

function describeSupplies({ days, left }: Journey): string[] {
  const day = days.findIndex(({ short }) => short.length > 0);
  const lacking = new Set(days[day]?.short.map(({ supply }) => t(`TravelMap.supply.${supply}`)));
  if (day >= 0) return [t("TravelMap.short", { supplies: formatList([...lacking]), day: day + 1 })];
  const supplies = left.map(
    ({ supply, days: count }) => `${t(`TravelMap.supply.${supply}`)} ${formatNumber(count)}`,
  );
  return supplies.length > 0 ? [t("TravelMap.left", { supplies: supplies.join(", ") })] : [];
}

function judge(token: Token, path: readonly Waypoint[]): Verdict {
  const course = courseOf(token, path);
  if (!isPartyToken(token)) return { ...course, remarks: game.user.isGM ? [t("TravelMap.notParty")] : [] };
  const known = course.route.length > 0 ? knownParty() : null;
  if (!known) return { ...course, remarks: [] };
  if (!known.ok) return { ...course, fed: 0, remarks: [describeRefusal(known)] };
  const journey = forecastJourney(known.party, { route: course.route, forage: choices().foraging });
  if (!journey.ok) {
    const remark = journey.reason === "impassable" ? t("TravelMap.impassable") : describeRefusal(journey);
    return { ...course, fed: 0, remarks: [remark] };
  }
  const { days, stop } = journey;
  const covered = coveredBy(days);
  const short = days.findIndex((day) => day.short.length > 0);
  const time =
    stop === "arrived"
      ? t("TravelMap.arrives", { count: marchingDays(known.party, course, journey), day: days.length })
      : t("TravelMap.never");
  const fed = short < 0 ? journey.km : (covered[short - 1] ?? 0);
  const count = days.filter(({ foraged }) => foraged).length;
  const foraging = count > 0 ? [t("TravelMap.forages", { count })] : [];
  return { ...course, covered, fed, remarks: [time, ...foraging, ...describeSupplies(journey)] };
}

function keyOf(path: readonly Waypoint[]): string {
  return path.flatMap(({ x, y, intermediate }) => (intermediate ? [] : [x, y])).join();
}

let latest: { token: Token; key: string; verdict: Verdict } | undefined;

/** Foundry asks about each waypoint in turn as it draws a ruler. The verdict is kept for that one drawing, so it cannot go stale. */
function verdictOn(token: Token, path: readonly Waypoint[]): Verdict {
  const key = keyOf(path);
  if (latest?.token === token && latest.key === key) return latest.verdict;
  latest = { token, key, verdict: judge(token, path) };
  void Promise.resolve().then(() => (latest = undefined));
  return latest.verdict;
}

function markOf(token: Token, { fed, remarks, covered }: Verdict, km: number, isLast: boolean): Mark {
  const scene = token.parent as Scene.Implementation;
  const distance = `${formatNumber(km / kmPerSceneUnit(scene), 1)} ${scene.grid.units.trim()}`;
  const day = 1 + (covered?.findIndex((evening) => !exceeds(km, evening)) ?? -1);
  const passing = day > 0 ? [t("TravelMap.passes", { day })] : [];
  const range = fed === undefined ? undefined : exceeds(km, fed) ? "beyond" : "paid";
  return { range, label: () => [distance, ...(isLast ? remarks : passing)].join(" · ") };
}

export function marksOf(token: Token, waypoints: readonly RulerWaypoint[]): Mark[] {
  const path = waypoints.filter(({ unreachable }) => !unreachable);
  const verdict = verdictOn(token, path);
  const footsteps = stepsAt(path, verdict.trail.footsteps, (step, { x, y }) => step.x === x && step.y === y);
  return waypoints.map(({ unreachable }, index) =>
    unreachable
      ? { label: () => t("TravelMap.walled") }
      : markOf(token, verdict, footsteps[index]?.km ?? 0, index === path.length - 1),
  );
}

/** Splits a path where the supplies run out. */
export function split(token: Token, path: Waypoint[]): void {
  const verdict = verdictOn(token, path);
  const { fed, trail } = verdict;
  const place = fed && placeOnTrail(trail, fed, true);
  if (!place) return;
  splitAt(path, { ...place, elevation: token._source.elevation });
  // The new corner is rounded to a pixel, so the split path would measure a little off. It keeps the first verdict.
  const footsteps = [...trail.footsteps, { ...place, km: fed }].sort((a, b) => a.km - b.km);
  latest = { token, key: keyOf(path), verdict: { ...verdict, trail: { ...trail, footsteps } } };
}
