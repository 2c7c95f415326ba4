import { previewInventory } from "../../commands/inventory/change.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { formatDistance } from "../../queries/journey.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { planArrival, type Itinerary } from "../../rules/journey/outlook.ts";
import { chosenRoute, parseDistance } from "./choices.ts";
import { describeShortages } from "./labels.ts";

/** The party as some transfers would leave it. */
function routeAfter(actors: readonly FigureActor[], operations: readonly Operation[]): Itinerary {
  const route = chosenRoute(actors);
  const planned = operations.length > 0 ? previewInventory(operations) : null;
  const drafts = actors.map(({ uuid }) => (planned?.ok ? planned.plan.drafts.get(uuid) : undefined));
  const gainOf = (index: number): number => {
    const before = actors[index]?.system.derived.load.mass ?? 0;
    return (drafts[index]?.load ?? before) - before;
  };
  // A mount feels what its riders take, even if it takes nothing itself and so has no draft.
  const members = route.members.map((member, index) => ({
    ...member,
    items: drafts[index]?.toFigure().items ?? member.items,
    riderMass: route.members.reduce(
      (sum, { mount }, rider) => sum + (mount === index ? gainOf(rider) : 0),
      member.riderMass ?? 0,
    ),
  }));
  return { ...route, members };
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
