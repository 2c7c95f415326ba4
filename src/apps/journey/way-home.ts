import { previewInventory } from "../../commands/inventory/change.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { formatDistance, journeyMembers } from "../../queries/journey.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { type Itinerary, planArrival } from "../../rules/journey/outlook.ts";
import { chosenRoute, parseDistance } from "./choices.ts";
import { describeShortages } from "./labels.ts";

/** The party as some transfers would leave it. */
function routeAfter(actors: readonly FigureActor[], operations: readonly Operation[]): Itinerary {
  const planned = operations.length > 0 ? previewInventory(operations) : null;
  return { ...chosenRoute(actors), members: journeyMembers(actors, planned?.ok ? planned.plan : undefined) };
}

/** `without` is the day on which the party would be home without the haul, or null if it never would. */
function describeDelay({ day, km }: { day: number | null; km: number }, without: number | null): string {
  if (day === null) {
    const reach = formatDistance(km);
    return without ? t("WayHome.never", { reach, without }) : t("WayHome.neither", { reach });
  }
  return without && day > without
    ? t("WayHome.costs", { count: day - without, day, without })
    : t("WayHome.free", { day });
}

/**
 * What a haul costs in days on the way home. `withoutHaul` gives the best sharing of the party's own gear, so that what
 * sharing gains does not hide what the haul costs.
 */
export async function describeWayHome(
  actors: readonly FigureActor[],
  typedDistance: string,
  withHaul: readonly Operation[],
  withoutHaul: () => Promise<readonly Operation[]>,
): Promise<string> {
  const distance = parseDistance(typedDistance);
  if (!distance.ok) return describeRefusal(distance);
  if (distance.km === null) return t("WayHome.ask");
  const laden = planArrival(routeAfter(actors, withHaul), distance.km, activeRuleset());
  if (!laden.ok) return describeRefusal(laden);
  const light = planArrival(routeAfter(actors, await withoutHaul()), distance.km, activeRuleset());
  return `${describeDelay(laden, light.ok ? light.day : null)} ${describeShortages(laden.days)}`.trim();
}
