import { needsRetrieval } from "../../commands/light/light.ts";
import { afterGestures } from "../../commands/pending/gestures.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { describeTime, worldTime } from "../../queries/light.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { canBeLit, secondsEach, secondsLeft } from "../../rules/light/burning.ts";
import { unlessBusy } from "../clicks.ts";
import { ask, readTyped } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { asGesture } from "../inventory/commands.ts";
import type { MenuEntry } from "../menu.ts";
import { retrieveOrAsk } from "../retrieval/prompts.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { FLAME, lightButtons } from "./rows.ts";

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
  gestures: ["light", "extinguish"],
  rowButtons: (actor, _inventory, seen) => lightButtons(actor, seen),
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
