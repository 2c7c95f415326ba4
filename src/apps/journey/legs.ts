import { t } from "../../i18n.ts";
import { distanceUnit, formatDistance, unitOfTrip } from "../../queries/journey.ts";
import { kmPerSceneUnit } from "../../queries/travel-map/party-token.ts";
import { currentTrip, legsAhead, tripAsKnown } from "../../queries/trip.ts";
import { type Leg, lengthOf } from "../../rules/journey/route.ts";
import { TERRAINS } from "../../rules/ruleset/types.ts";
import { optionsOf } from "../dom.ts";
import { choices, choose, isFromMap } from "./choices.ts";

const AT_HAND = ["water", "grazing", "forage", "inn"] as const;

function describeLeg(leg: Leg): object {
  const atHand = AT_HAND.filter((boon) => leg[boon]).map((boon) => t(`Forecast.switch.${boon}`));
  const country = [t(`Forecast.terrains.${leg.terrain ?? "road"}`), ...atHand].join(" · ");
  return { distance: formatDistance(leg.km), country };
}

/** For `templates/journey/controls.hbs`. */
export function controlsView(): object {
  const { days, legs, andBack, foraging } = choices();
  return {
    days,
    andBack,
    foraging,
    unit: t(`Forecast.unit.${distanceUnit()}`),
    mapLegs: game.user.isGM && isFromMap() && legsAhead(currentTrip()).map(describeLeg),
    hasMap: game.scenes.some((scene) => kmPerSceneUnit(scene) > 0),
    hasSeveral: legs.length > 1,
    legs: legs.map((leg, index) => ({
      index,
      number: index + 1,
      distance: leg.distance,
      terrains: optionsOf(TERRAINS, leg.terrain, (value) => t(`Forecast.terrains.${value}`)),
      switches: AT_HAND.map((setting) => ({
        setting,
        label: t(`Forecast.switch.${setting}`),
        checked: !!leg[setting],
      })),
    })),
  };
}

/** Takes in what the user has entered into one of the controls. */
export function enter(setting: string, { type, value, checked, dataset }: HTMLInputElement): void {
  choose((entered) => {
    const leg = entered.legs[Number(dataset.leg)];
    Object.assign(leg ?? entered, { [setting]: type === "checkbox" ? checked : value });
    if (leg && setting === "distance") leg.km = undefined;
  });
}

/** A new leg starts in the country of the one before, but for its inn. */
export function addLeg(): void {
  choose(({ legs }) => legs.push({ ...legs.at(-1), inn: false, distance: "", km: undefined }));
}

export function removeLeg(index: number): void {
  choose(({ legs }) => legs.length > 1 && legs.splice(index, 1));
}

/** How far the stored trip has come, with a bar that shows its legs. */
export function progressView(): object | null {
  const trip = tripAsKnown();
  if (!trip || (trip.days === 0 && !(game.user.isGM && currentTrip()?.map))) return null;
  const length = lengthOf(trip.route);
  const unit = unitOfTrip(currentTrip());
  const details = {
    done: formatDistance(trip.done, unit),
    length: formatDistance(length, unit),
    count: trip.days,
  };
  return {
    text: t(
      trip.days === 0 ? "Trip.planned" : trip.done < length ? "Trip.progress" : "Trip.arrived",
      details,
    ),
    percent: Math.min(100, Math.round((100 * trip.done) / length)),
    legs: trip.route.map(({ km, terrain = "road" }) => ({ terrain, percent: (100 * km) / length })),
    canForget: game.user.isGM,
  };
}
