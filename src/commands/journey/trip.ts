import { isOwnWrite } from "../../data/own-write.ts";
import { setting } from "../../data/settings.ts";
import { orSkip } from "../../fallback.ts";
import { onEach } from "../../hooks.ts";
import { report } from "../../notify.ts";
import { isPartyToken } from "../../queries/travel-map/party-token.ts";
import { currentTrip, isAtInn } from "../../queries/trip.ts";
import type { Route } from "../../rules/journey/route.ts";
import { checkTerms } from "../../rules/journey/terms.ts";
import { reroute, startTrip, type Trip, type TripPlan } from "../../rules/journey/trip.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { asWriter, defineRequest } from "../../writer/requests.ts";
import { storingSetting, type Write } from "../../writer/write.ts";

export function storingTrip(trip: Trip | null): Write {
  return storingSetting("trip", trip ?? {});
}

/** Without `ahead`, the legs stay as they are. */
interface Amendment {
  ahead?: Route;
  forage: boolean;
}

function amended({ ahead, forage }: Amendment): Trip | null {
  const trip = currentTrip();
  return ahead ? reroute(trip, ahead, forage) : trip && { ...trip, forage };
}

/** It goes by the writer, so that a change of plan cannot overwrite the progress of a Travel that is under way. */
const requestTrip = defineRequest<{ plan: TripPlan | null } | Amendment>("trip", {
  actors: () => [],
  plan(change, user) {
    if (!user.isGM) return refuse("gmOnly");
    const trip = "plan" in change ? change.plan && startTrip(change.plan) : amended(change);
    const refusal = trip && checkTerms({ route: trip.route ?? [], forage: trip.forage });
    return refusal ?? { ok: true, act: [storingTrip(trip)] };
  },
});

/** Plans a new trip for everyone to see, without setting out. Null forgets the trip. */
export async function setTrip(plan: TripPlan | null): Promise<Outcome> {
  return report(await requestTrip({ plan }));
}

/** Changes the rest of the present trip. */
export async function amendTrip(amendment: Amendment): Promise<Outcome> {
  return report(await requestTrip(amendment));
}

/** When the GM places the party on a travel map without a journey, the place says whether it is in town. */
export function followPlacedParty(): void {
  onEach(["moveToken"], (token: TokenDocument.Implementation, _movement, options) =>
    orSkip("Placing the party", () => {
      if (!game.user.isGM || isOwnWrite(options as object) || !isPartyToken(token)) return;
      void asWriter([], () => {
        const inTown = isAtInn(token);
        const isNews = inTown !== undefined && inTown !== setting("whereabouts").inTown;
        return { ok: true, act: isNews ? [storingSetting("whereabouts", { inTown })] : [] };
      });
    }),
  );
}
