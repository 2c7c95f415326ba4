import { rest, travel, type Traveled } from "../../commands/journey/travel.ts";
import { formatMoney, t } from "../../i18n.ts";
import { formatDistance } from "../../queries/journey.ts";
import { currentTrip, isInTown, legsAhead } from "../../queries/trip.ts";
import { coveredBy, forecastJourney } from "../../rules/journey/days.ts";
import type { PreparedParty } from "../../rules/journey/party.ts";
import { kmToTurn, type Route } from "../../rules/journey/route.ts";
import { exceeds } from "../../rules/measure/ticks.ts";
import { choices, chosenCountry, isFromMap } from "./choices.ts";

export const OFFERS = ["rest", "lodge", "travelDays", "travelThere", "travel"] as const;

/** One of the GM's buttons. Its label says what it will do, unless something is met on the way. */
export interface TravelOffer {
  action: (typeof OFFERS)[number];
  icon: string;
  label: string;
  /** Left out if it cannot be done. */
  run?: () => Promise<Traveled>;
  /** Whether it is the button to press if in doubt. */
  isMain?: boolean;
}

function restOffers(party: PreparedParty, count: number): TravelOffer[] {
  const terms = { ...chosenCountry(), days: count };
  const camp: TravelOffer = {
    action: "rest",
    icon: "fa-solid fa-campground",
    label: t("Forecast.rest", { count }),
    run: () => rest({ ...terms, inn: false }),
  };
  if (!isInTown()) return [camp];
  const atInn = { ...terms, forage: false, inn: true };
  const stay = forecastJourney(party, { ...atInn, rest: true });
  const price = formatMoney(stay.ok ? stay.paid : count * party.innPrice);
  return [
    camp,
    {
      action: "lodge",
      icon: "fa-solid fa-bed",
      label: t(stay.ok ? "Trip.lodge" : "Trip.cannotLodge", { count, price }),
      run: stay.ok ? () => rest(atInn) : undefined,
    },
  ];
}

function tripOffers(party: PreparedParty, count: number, route: Route): TravelOffer[] {
  const way = { route, forage: choices().foraging };
  const safe = forecastJourney(party, { ...way, untilShort: true });
  const goShort = safe.ok && safe.days.length === 0;
  const whole = goShort ? forecastJourney(party, way) : safe;
  if (!whole.ok || whole.km === 0) return [];
  const details = { count: whole.days.length, distance: formatDistance(whole.km) };
  const outcome = goShort
    ? "goShort"
    : whole.stop === "arrived" || whole.stop === "short"
      ? whole.stop
      : "far";
  const part: TravelOffer = {
    action: "travelDays",
    icon: "fa-solid fa-shoe-prints",
    label: t("Forecast.travel", { count }),
    run: () => travel({ resume: true, days: count, goShort }),
  };
  const out = kmToTurn(route);
  const daysOut = 1 + coveredBy(whole.days).findIndex((covered) => !exceeds(out, covered));
  // The main button must not march past the adventure and home again.
  const halts = out > 0 && daysOut > 0 && daysOut < whole.days.length;
  const there: TravelOffer = {
    action: "travelThere",
    icon: "fa-solid fa-location-dot",
    label: t("Trip.there", { count: daysOut }),
    run: () => travel({ resume: true, days: daysOut, goShort }),
    isMain: !goShort,
  };
  return [
    ...(count < whole.days.length ? [part] : []),
    ...(halts ? [there] : []),
    {
      action: "travel",
      icon: "fa-solid fa-person-hiking",
      label: t(`Trip.Travel.${outcome}`, details),
      run: () => travel({ goShort }),
      isMain: !goShort && !halts,
    },
  ];
}

/** What the GM can do for so many days, or with the route, which must be stored before one of them is run. */
export function travelOffers(party: PreparedParty, count: number, route: Route | null): TravelOffer[] {
  const terms = { ...chosenCountry(), days: count };
  const march: TravelOffer = {
    action: "travel",
    icon: "fa-solid fa-person-hiking",
    label: t("Forecast.travel", { count }),
    run: forecastJourney(party, terms).ok ? () => travel(terms) : undefined,
    isMain: true,
  };
  // A trip on a map ends where it was dropped, even if the forecast has the way back too.
  const ahead = route && isFromMap() ? legsAhead(currentTrip()) : route;
  return [...restOffers(party, count), ...(ahead ? tripOffers(party, count, ahead) : [march])];
}
