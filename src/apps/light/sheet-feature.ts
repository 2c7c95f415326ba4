import { needsRetrieval } from "../../commands/light/light.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { describeCost } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { worldTime } from "../../queries/light.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { lightingCharge } from "../../rules/costs/light.ts";
import { totalCost } from "../../rules/costs/turn.ts";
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
import { unlessBusy } from "../combat/clicks.ts";
import { offersFor, outOfReachOf } from "../combat/offers.ts";
import { retrieveOrAsk } from "../combat/prompts.ts";
import type { Keys } from "../dom.ts";
import { ask, readTyped } from "../inventory/dialogs.ts";
import type { MenuEntry } from "../menu.ts";
import type { RowButton, SheetFeature } from "../sheet/feature.ts";
import { describeTime } from "./labels.ts";

const FLAME = "fa-solid fa-fire";

function press(
  action: "light" | "extinguish",
  item: Item.Implementation,
  { altKey: waive }: Keys,
): Promise<unknown> {
  return unlessBusy(`${item.uuid} flame`, () =>
    action === "light" && needsRetrieval(item, waive) ? retrieveOrAsk(item) : item[action]({ waive }),
  );
}

/** In combat the button tells what lighting costs, and for a light that is packed away how it is got out first. */
function lightButton(actor: Actor.Implementation, entry: Entry): RowButton {
  const button = { action: "light", icon: FLAME, text: t("Light.light") };
  const turn = turnOf(actor);
  if (!turn || !actor.isFigure()) return { ...button, label: t("Light.lightOne", named(entry)) };
  const charges = [lightingCharge(turn.rules)];
  const cost = describeCost(totalCost(charges, turn.rules), turn.rules);
  if (isReadyToLight(entry)) {
    const refusal = checkCharges(turn, charges);
    if (refusal) return { ...button, label: describeRefusal(refusal), style: "unavailable" };
    return { ...button, label: t("Light.costs", { cost }), style: "primary" };
  }
  const offers = offersFor(actor)(entry);
  const offer = offers.find(({ style }) => style !== "unavailable");
  if (offer) return { ...button, label: t("Light.afterRetrieval", { retrieval: offer.terms, cost }) };
  return { ...button, label: offers[0]?.label ?? t("Light.notAtHand"), style: "unavailable" };
}

function lightButtons(actor: Actor.Implementation, entry: Entry): RowButton[] {
  const { item } = entry;
  if (!item.system?.light || item.system.halfDrawn) return [];
  if (isLockedAway(entry) || outOfReachOf(actor)(groundSpotOf(entry))) return [];
  if (isLit(item))
    return [
      {
        action: "extinguish",
        icon: "fa-solid fa-wind",
        text: t("Light.putOut"),
        label: t("Light.putOutHint", named(entry)),
      },
    ];
  return canBeLit(item) && topPlaceOf(entry) !== "stored" ? [lightButton(actor, entry)] : [];
}

function lightsOf(actor: Actor.Implementation): MenuEntry[] {
  return [...new Inventory(actor.figure).entries.values()].flatMap((entry) => {
    const [button] = canBeLit(entry.item) ? lightButtons(actor, entry) : [];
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
    buttons: { ok: t("Light.setTimeLeft") },
  });
  const minutes = answer && readTyped(answer.value, "amount");
  if (minutes !== null) await item.setTimeLeft(minutes);
}

export const lightFeature: SheetFeature = {
  actions: {
    light: ({ item, event }) => item && press("light", item, event),
    extinguish: ({ item, event }) => item && press("extinguish", item, event),
  },
  rowButtons: (actor) => (entry) => lightButtons(actor, entry),
  activityMenus: { lightTorch: lightsOf },
  itemMenu: (item) =>
    game.user.isGM && secondsEach(asFigureItem(item)) !== Infinity
      ? [
          {
            group: "light",
            icon: "fa-solid fa-hourglass-half",
            label: t("Light.setTimeLeftMenu"),
            run: () => askTimeLeft(item),
          },
        ]
      : [],
};
