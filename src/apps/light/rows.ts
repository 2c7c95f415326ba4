import { describeRefusal, t } from "../../i18n.ts";
import { type FigureActor, viewedSceneId } from "../../queries/actors.ts";
import { describeCost } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import type { Seen } from "../../queries/seen.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { lightingCharge } from "../../rules/costs/operations.ts";
import { totalCost } from "../../rules/costs/turn.ts";
import {
  type Entry,
  groundSpotOf,
  isLockedAway,
  named,
  topPlaceOf,
} from "../../rules/inventory/inventory.ts";
import { canBeLit, isLit } from "../../rules/light/burning.ts";
import { isReadyToLight } from "../../rules/light/plan.ts";
import { outOfReachOf } from "../inventory/terms.ts";
import { offersFor } from "../retrieval/offers.ts";
import type { RowButton } from "../sheet-feature.ts";

export const FLAME = "fa-solid fa-fire";

type Terms = Pick<RowButton, "label" | "style">;

/** In combat the terms are what lighting costs, and for a light that is packed away how it is got out first. */
function termsFor(actor: FigureActor, seen?: Seen): (entry: Entry) => Terms {
  const turn = turnOf(actor, viewedSceneId(), seen);
  if (!turn) return (entry) => ({ label: t("Light.lightOne", named(entry)) });
  const charges = [lightingCharge(turn.rules)];
  const cost = describeCost(totalCost(charges, turn.rules), turn.rules);
  const [refusal, offersOf] = [checkCharges(turn, charges), offersFor(actor, seen)];
  return (entry) => {
    if (isReadyToLight(entry))
      return refusal
        ? { label: describeRefusal(refusal), style: "unavailable" }
        : { label: t("Light.costs", { cost }), style: "primary" };
    const offers = offersOf(entry);
    const offer = offers.find(({ style }) => style !== "unavailable");
    if (offer) return { label: t("Light.afterRetrieval", { retrieval: offer.terms, cost }) };
    return { label: offers[0]?.label ?? t("Light.notAtHand"), style: "unavailable" };
  };
}

export function lightButtons(actor: Actor.Implementation, seen?: Seen): (entry: Entry) => RowButton[] {
  if (!actor.isFigure()) return () => [];
  const [termsOf, isFar] = [termsFor(actor, seen), outOfReachOf(actor)];
  return (entry) => {
    const { item } = entry;
    if (!item.system?.light || item.system.halfDrawn || isLockedAway(entry) || isFar(groundSpotOf(entry)))
      return [];
    if (isLit(item))
      return [
        {
          action: "extinguish",
          icon: "fa-solid fa-wind",
          text: t("Light.putOut"),
          label: t("Light.putOutHint", named(entry)),
        },
      ];
    if (!canBeLit(item) || topPlaceOf(entry) === "stored") return [];
    return [{ action: "light", icon: FLAME, text: t("Light.light"), ...termsOf(entry) }];
  };
}
