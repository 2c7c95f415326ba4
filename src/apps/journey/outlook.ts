import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { observes } from "../../queries/actors.ts";
import { formatDistance } from "../../queries/journey.ts";
import { describeTime, lightBearers } from "../../queries/light.ts";
import { wholeParty } from "../../queries/party.ts";
import type { Need } from "../../rules/figure/figure.ts";
import { forecastJourney } from "../../rules/journey/days.ts";
import { type Itinerary, supplyDays } from "../../rules/journey/outlook.ts";
import { prepareParty } from "../../rules/journey/plan.ts";
import type { Country, Route } from "../../rules/journey/route.ts";
import { secondsOfLight } from "../../rules/light/supply.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { choices, itineraryOf } from "./choices.ts";

const ICONS: Record<Need, string> = { food: "bread-slice", water: "droplet", fodder: "wheat-awn" };

function describeLight(seconds: number): string {
  if (seconds === Infinity) return t("Forecast.endlessLight");
  return seconds > 0 ? t("Forecast.light", { time: describeTime(seconds) }) : t("Forecast.noLight");
}

/** What is at hand only where a route starts must still be carried for the rest of it. */
export function atHandThroughout(route: Route): Country {
  return {
    water: route.every(({ water }) => water),
    grazing: route.every(({ grazing }) => grazing),
    forage: choices().foraging && route.every(({ forage }) => forage),
  };
}

/** For `templates/journey/supplies.hbs`: today's march in a country, and how long each supply lasts. */
export function suppliesView(way: Itinerary): object[] {
  const refused = (refusal: Refusal): object[] => [
    { icon: "fa-solid fa-triangle-exclamation", text: describeRefusal(refusal) },
  ];
  const prepared = prepareParty(way, activeRuleset());
  if (!prepared.ok) return refused(prepared);
  const today = forecastJourney(prepared.party, { ...way, days: 1 });
  if (!today.ok) return refused(today);
  const { members, terrain = "road", water, grazing, forage, now = 0 } = way;
  const supplies = supplyDays(prepared.party, way);
  const least = Math.min(...supplies.map(({ days }) => days));
  const march = { distance: formatDistance(today.km), terrain: t(`Forecast.terrains.${terrain}`) };
  const entries = [
    { icon: "route", text: t(terrain === "road" ? "Forecast.daily" : "Forecast.dailyOn", march) },
    ...(today.days[0]?.members.some(({ mustBeCarried }) => mustBeCarried)
      ? [{ icon: "person-falling", text: t("Trip.heldUp") }]
      : []),
    ...supplies.map(({ supply, days }) => ({
      icon: ICONS[supply],
      text: t("Forecast.lasts", { supply: t(`Forecast.supply.${supply}`), count: days }),
      isFirst: days === least,
      isTied: supplies.filter((other) => other.days === days).length > 1,
    })),
    ...(water ? [{ icon: ICONS.water, text: t("Forecast.switch.water") }] : []),
    ...(grazing ? [{ icon: ICONS.fodder, text: t("Forecast.switch.grazing") }] : []),
    ...(forage ? [{ icon: ICONS.food, text: t("Forecast.switch.forage") }] : []),
    // Light is never the first to run out, since a party burns it only when it chooses to.
    { icon: "fire", text: describeLight(secondsOfLight(members, now)) },
  ];
  return entries.map((entry) => ({ ...entry, icon: `fa-solid fa-${entry.icon}` }));
}

/** The hours of light go down by the minute while anything burns. */
export function followLight(): void {
  Hooks.on("updateWorldTime", (now, delta) => {
    const isNewMinute = Math.floor(now / 60) !== Math.floor((now - delta) / 60);
    if (isNewMinute && lightBearers().length > 0) Hooks.callAll("packAndPace.outlookChanged");
  });
}

/** The line in the party view. */
export function partyOutlook(): object[] {
  const members = wholeParty();
  return members.some(observes) ? suppliesView(itineraryOf(members)) : [];
}
