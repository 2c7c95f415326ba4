import { choices } from "../../apps/journey/choices.ts";
import { openJourney } from "../../apps/on-demand.ts";
import { travelTrip } from "../../commands/journey/travel.ts";
import { setTrip } from "../../commands/journey/trip.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { previewPath } from "../../queries/movement/terrain.ts";
import { standingPoint, type Waypoint } from "../../queries/movement/waypoints.ts";
import { Countryside } from "../../queries/travel-map/countryside.ts";
import { courseOf } from "../../queries/travel-map/course.ts";
import { forecastJourney } from "../../rules/journey/days.ts";
import type { TripPlan } from "../../rules/journey/trip.ts";
import { knownParty } from "./party.ts";

/** Whether a party that would go short on a route should first be offered provisions: at an inn, or if it cannot start. */
function needsProvisions(token: TokenDocument.Implementation, { route, forage }: TripPlan): boolean {
  const known = knownParty();
  const journey = known?.ok ? forecastJourney(known.party, { route, forage, untilShort: true }) : null;
  if (!journey?.ok || journey.stop !== "short") return false;
  return journey.days.length === 0 || !!new Countryside(token).around(token.getCenterPoint()).inn;
}

/** Makes the trip that the GM has dragged. The token moves as a part of that act. */
export async function setOut(token: TokenDocument.Implementation, waypoints: Waypoint[]): Promise<void> {
  // Foundry has checked only the first leg of the move for walls.
  const path = previewPath(token, [standingPoint(token), ...waypoints]);
  const { route, trail } = courseOf(token, path);
  const trip = { route, map: trail, forage: choices().foraging };
  if (!needsProvisions(token, trip)) await travelTrip(trip);
  else if ((await setTrip(trip)).ok) {
    notify("info", t("TravelMap.provision"));
    await openJourney({ provisions: true });
  }
}
