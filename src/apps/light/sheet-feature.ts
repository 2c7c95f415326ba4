import { needsRetrieval } from "../../commands/light/light.ts";
import { afterGestures } from "../../commands/pending/gestures.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { type FigureActor, viewedSceneId } from "../../queries/actors.ts";
import { describeCostOf } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { describeTime, worldTime } from "../../queries/light.ts";
import type { Seen } from "../../queries/seen.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { lightingCharge } from "../../rules/costs/operations.ts";
import {
  type Entry,
  groundSpotOf,
  Inventory,
  isLockedAway,
  named,
  topPlaceOf,
} from "../../rules/inventory/inventory.ts";
import { canBeLit, isLit, secondsEach, secondsLeft } from "../../rules/light/burning.ts";
import { isReadyToLight } from "../../rules/light/plan.ts";
import { unlessBusy } from "../clicks.ts";
import { ask } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { asGesture } from "../inventory/commands.ts";
import { outOfReachOf } from "../inventory/terms.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { offersFor } from "../retrieval/offers.ts";
import { retrieveOrAsk } from "../retrieval/prompts.ts";
import type { RowButton, SheetFeature } from "../sheet-feature.ts";
import { readTyped } from "../typed.ts";

const FLAME = "fa-solid fa-fire";

type Terms = Pick<RowButton, "label" | "style">;

/** In combat the terms are what lighting costs, and for a light that is packed away how it is got out first. */
function termsFor(actor: FigureActor, seen?: Seen): (entry: Entry) => Terms {
  const turn = turnOf(actor, viewedSceneId(), seen);
  if (!turn) return (entry) => ({ label: t("Light.lightOne", named(entry)) });
  const charges = [lightingCharge(turn.rules)];
  const cost = describeCostOf(charges, turn.rules);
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

function lightButtons(actor: Actor.Implementation, seen?: Seen): (entry: Entry) => RowButton[] {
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

function press(action: "light" | "extinguish", item: Item.Implementation, keys: Keys): Promise<unknown> {
  const { actor } = item;
  return unlessBusy(`${item.uuid} ${action}`, () =>
    actor && action === "light" && needsRetrieval(item, asGesture(keys))
      ? afterGestures(actor, () => retrieveOrAsk(actor.items.get(item.id ?? "") ?? item))
      : item[action](asGesture(keys)),
  );
}

function lightsOf(actor: Actor.Implementation): MenuEntry[] {
  const buttonsOf = lightButtons(actor);
  return [...new Inventory(actor.figure).entries.values()].flatMap((entry) => {
    const [button] = canBeLit(entry.item) ? buttonsOf(entry) : [];
    const item = actor.items.get(entry.id);
    if (!button || !item) return [];
    const left = secondsLeft(entry.item, worldTime());
    return {
      icon: FLAME,
      label:
        left === Infinity ? item.name : t("Light.withTime", { name: item.name, time: describeTime(left) }),
      note: turnOf(actor) ? button.label : undefined,
      unavailable: button.style === "unavailable",
      run: (event: Keys) => press("light", item, event),
    };
  });
}

async function askTimeLeft(item: Item.Implementation): Promise<void> {
  const value = Math.ceil(secondsLeft(asFigureItem(item), worldTime()) / 60);
  const answer = await ask({
    title: t("Light.setTimeLeft"),
    input: { label: t("Light.minutesLeft", { name: item.name }), value },
  });
  const minutes = answer && readTyped(answer.value, "amount");
  if (minutes !== null) await item.setTimeLeft(minutes);
}

export const lightFeature: SheetFeature = {
  actions: {
    light: ({ item, event }) => item && press("light", item, event),
    extinguish: ({ item, event }) => item && press("extinguish", item, event),
  },
  gestures: ["light", "extinguish"],
  rowButtons: (actor, _inventory, seen) => lightButtons(actor, seen),
  activityMenus: { lightTorch: lightsOf },
  itemMenu: (item) =>
    game.user.isGM && secondsEach(asFigureItem(item)) !== Infinity
      ? [menuEntry("light", "hourglass-half", t("Light.setTimeLeftMenu"), () => askTimeLeft(item))]
      : [],
};
