import { massUnit } from "../data/settings.ts";
import { formatNumber, t } from "../i18n.ts";
import { NEED_DEFAULTS } from "../rules/figure/figure.ts";
import type { Plan } from "../rules/inventory/operations.ts";
import type { JourneyMember } from "../rules/journey/plan.ts";
import type { FigureActor } from "./actors.ts";
import { figureAfter } from "./figure-after.ts";
import { mountOf } from "./riders.ts";

type DistanceUnit = "km" | "miles";

const KM_PER_MILE = 1.609344;

/** Some figures as `planJourney` takes them, in the same order, and as a plan would leave them. The dead need nothing. */
export function journeyMembers(actors: readonly FigureActor[], plan?: Plan): JourneyMember[] {
  return actors.map((actor) => {
    const figure = plan ? figureAfter(actor, plan) : actor.figure;
    const ridden = mountOf(actor);
    const mount = ridden ? actors.indexOf(ridden) : -1;
    return {
      ...figure,
      ...(mount >= 0 && { mount }),
      ...(actor.statuses.has("dead") && { system: { ...figure.system, needs: NEED_DEFAULTS.creature } }),
    };
  });
}

/** A world that shows pounds shows miles. */
export function distanceUnit(): DistanceUnit {
  return massUnit() === "lb" ? "miles" : "km";
}

/** The kilometers in one of a unit of distance, by default the world's. */
export function kmPerUnit(unit: DistanceUnit = distanceUnit()): number {
  return unit === "miles" ? KM_PER_MILE : 1;
}

export function formatDistance(km: number): string {
  return t(`Journey.${distanceUnit()}`, { value: formatNumber(km / kmPerUnit(), 1) });
}
