import { refilling, reloading, unloading } from "../../commands/inventory/filling.ts";
import type { Gesture } from "../../commands/inventory/gestures.ts";
import { FORESEEN } from "../../commands/pending/gestures.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isLow, worldTime } from "../../queries/light.ts";
import { field, isUnidentified, quantityOf } from "../../rules/figure/item.ts";
import { type Entry, isLockedAway, locationOf, named, topPlaceOf } from "../../rules/inventory/inventory.ts";
import { loadActivityOf, magazineOf, roundsLeft } from "../../rules/inventory/magazines.ts";
import { usesMissing, usesToPour } from "../../rules/inventory/refill.ts";
import { secondsLeft } from "../../rules/light/burning.ts";
import { refuse } from "../../rules/refusal.ts";
import { unlessBusy } from "../clicks.ts";
import { asGesture, imagine, shownInventory, submit } from "../inventory/commands.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import type { ActionContext, RowButton, SheetFeature } from "../sheet-feature.ts";

const ICONS = {
  refill: "fa-solid fa-fill-drip",
  reload: "fa-solid fa-arrows-rotate",
  unload: "fa-solid fa-eject",
} as const;

type Action = keyof typeof ICONS;

/** A menu entry that says what its gesture costs, or why it cannot be done. */
function offer(action: Action, label: string, gesture: Gesture, where?: string): MenuEntry {
  const planned = gesture.ok ? imagine(gesture.operations) : gesture;
  const terms = planned.ok ? [where, planned.payment?.description] : [describeRefusal(planned)];
  return {
    group: "uses",
    isGesture: true,
    icon: ICONS[action],
    label,
    note: terms.filter(Boolean).join(" · "),
    unavailable: !planned.ok,
    run: (keys) => submit(gesture, keys),
  };
}

/** One entry for each thing on the actor that the vessel can be filled from. */
function refillMenu(item: Item.Implementation): MenuEntry[] {
  const vessel = asFigureItem(item);
  const { actor } = item;
  if (!actor || usesMissing(vessel, worldTime()) === 0 || isUnidentified(vessel)) return [];
  const sources = [...shownInventory(actor).entries.values()].filter(
    (entry) => entry.id !== item.id && !isUnidentified(entry.item) && usesToPour(entry.item, vessel) > 0,
  );
  const fromNothing =
    field(vessel, "supply") === "water" ? [offer("refill", t("Uses.fromWater"), refilling(item))] : [];
  const from = (entry: Entry): MenuEntry => {
    const where = entry.parent?.item.name ?? t(`Place.${topPlaceOf(entry)}`);
    const source = FORESEEN.itemOf(actor, entry.id);
    return offer("refill", t("Uses.from", named(entry)), refilling(item, source), where);
  };
  return [...fromNothing, ...sources.map(from)];
}

function hasRoom(item: Entry["item"]): boolean {
  return roundsLeft(item) < (magazineOf(item)?.max ?? 0);
}

function itemMenu(item: Item.Implementation): MenuEntry[] {
  const gear = asFigureItem(item);
  return [
    ...refillMenu(item),
    ...(hasRoom(gear) ? [offer("reload", t("Uses.reload"), reloading(item))] : []),
    ...(roundsLeft(gear) > 0 ? [offer("unload", t("Uses.unload"), unloading(item))] : []),
  ];
}

function actionFor(entry: Entry, isFighting: boolean): Action | null {
  const { item } = entry;
  if (quantityOf(item) === 0 || item.system?.halfDrawn) return null;
  if (magazineOf(item)) {
    if (isFighting) return hasRoom(item) && locationOf(entry).place === "hand" ? "reload" : null;
    return hasRoom(item) ? "reload" : "unload";
  }
  if (isFighting || isUnidentified(item) || usesMissing(item, worldTime()) === 0) return null;
  return item.system?.uses?.value === 0 || isLow(secondsLeft(item, worldTime())) ? "refill" : null;
}

function rowButtons(actor: Actor.Implementation): (entry: Entry) => RowButton[] {
  if (!actor.isFigure()) return () => [];
  const isFighting = !!turnOf(actor);
  return (entry) => {
    const action = actionFor(entry, isFighting);
    if (!action || isLockedAway(entry)) return [];
    const label = t(`Uses.hint.${action}`, named(entry));
    return [{ action, icon: ICONS[action], text: t(`Uses.${action}`), label }];
  };
}

function weaponsFor(activity: "loadGun" | "insertMagazine"): (actor: Actor.Implementation) => MenuEntry[] {
  return (actor) =>
    actor.items
      .filter((item) => loadActivityOf(asFigureItem(item)) === activity && quantityOf(asFigureItem(item)) > 0)
      .map((item) => offer("reload", item.name, reloading(item)));
}

function pressing(method: "reload" | "unload"): (context: ActionContext) => unknown {
  return ({ item, event }) =>
    item && unlessBusy(`${item.uuid} ${method}`, () => item[method](asGesture(event)));
}

export const usesFeature: SheetFeature = {
  rowButtons,
  itemMenu,
  activityMenus: { loadGun: weaponsFor("loadGun"), insertMagazine: weaponsFor("insertMagazine") },
  gestures: ["reload", "unload", "refill"],
  actions: {
    reload: pressing("reload"),
    unload: pressing("unload"),
    refill({ item, target }) {
      if (!item) return;
      const entries = refillMenu(item);
      if (entries.length > 0) openMenu(target, t("Uses.refill"), entries);
      else report(refuse("needsSource", { name: item.name }));
    },
  },
};
