import { spend } from "../../commands/combat/activities.ts";
import { rollSave } from "../../commands/combat/checks.ts";
import { asFigureItem, isItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { activationOf } from "../../queries/activation.ts";
import { type FigureActor, nameFor } from "../../queries/actors.ts";
import { readyWeapons } from "../../queries/combat/aim.ts";
import { describeCharge } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isMystery, visibleFigure, visibleItems } from "../../queries/inventory/secrets.ts";
import { chargeFor } from "../../rules/costs/turn.ts";
import { type Entry, Inventory, named, topPlaceOf } from "../../rules/inventory/inventory.ts";
import { useButtonsFor } from "../activation/buttons.ts";
import { type MenuEntry, menuEntry, openMenu } from "../menu.ts";
import { offersFor } from "../retrieval/offers.ts";
import { askModifier } from "../retrieval/prompts.ts";
import { fromFeatures, type RowButton } from "../sheet-feature.ts";
import { attackButton, weaponButtons } from "./attack-buttons.ts";
import { buttonEntry } from "./row-buttons.ts";
import { strike } from "./strike.ts";

type Menu = (actor: FigureActor) => MenuEntry[];

/** A menu of one kind of button, from every row that has it. */
function rowEntries(actor: FigureActor, buttonsOf: (entry: Entry) => RowButton[]): MenuEntry[] {
  return [...new Inventory(visibleFigure(actor), activeRuleset()).entries.values()].flatMap((entry) => {
    const item = actor.items.get(entry.id);
    return item ? buttonsOf(entry).map((button) => buttonEntry(item, button)) : [];
  });
}

function retrieving(fits: (entry: Entry) => boolean): Menu {
  return (actor) => {
    const offers = offersFor(actor);
    return rowEntries(actor, (entry) =>
      entry.item.type !== "container" && fits(entry) ? offers(entry) : [],
    );
  };
}

function attacks(actor: FigureActor): MenuEntry[] {
  const fists = attackButton(actor, { itemId: null });
  return [
    ...readyWeapons(actor).flatMap((item) =>
      weaponButtons(actor, asFigureItem(item)).map((button) => buttonEntry(item, button)),
    ),
    {
      icon: "fa-solid fa-hand-fist",
      label: t("Turn.withCost", { name: t("Combat.unarmed"), cost: fists.text }),
      note: fists.label,
      unavailable: fists.style === "unavailable",
      run: (keys, anchor) => strike(actor, { itemId: null }, keys, anchor),
    },
  ];
}

function savingThrows(actor: FigureActor): MenuEntry[] {
  return activeRuleset().abilities.map((ability) => ({
    icon: "fa-solid fa-dice",
    label: t(`Ability.${ability}`),
    run: (keys) => askModifier(keys, (modifier) => rollSave(actor, ability, { modifier })),
  }));
}

function drops(actor: FigureActor): MenuEntry[] {
  const held = [...new Inventory(actor.figure).at("hand")];
  const dropping = (label: string, ids: string[]): MenuEntry => ({
    icon: "fa-solid fa-arrow-down",
    label,
    run: () => actor.moveItems(ids, "ground"),
  });
  const each = held.map((entry) => dropping(named(entry).name, [entry.id]));
  const all = held.map(({ id }) => id);
  return all.length > 1 ? [dropping(t("Activation.dropAll"), all), ...each] : each;
}

const MENUS: Readonly<Record<string, Menu>> = {
  attack: attacks,
  savingThrow: savingThrows,
  dropHeld: drops,
  drawWeapon: retrieving((entry) => entry.item.type === "weapon" && topPlaceOf(entry) !== "ground"),
  takeFromBelt: retrieving((entry) => ["belt", "hidden"].includes(topPlaceOf(entry))),
  takeFromBackpack: retrieving((entry) => topPlaceOf(entry) === "back"),
};

/** These make no sense without an item, so they have a menu even while nothing fits. */
const WITH_ITEMS: readonly string[] = ["drinkPotion", "readScroll", "treatWound"];

/** What an unidentified item is good for is not told. */
function activityOf(item: Item.Implementation): string | undefined {
  const activity = activationOf(item)?.activity;
  return activity && !isMystery(item) ? activity : undefined;
}

function usables(actor: FigureActor, activity: string): MenuEntry[] {
  const { entries } = new Inventory(actor.figure, activeRuleset());
  const buttonsOf = useButtonsFor(actor);
  return visibleItems(actor)
    .flatMap((item): Item.Implementation[] => (isItem(item) ? [item] : []))
    .filter((item) => activityOf(item) === activity)
    .flatMap((item) =>
      buttonsOf(item, entries.get(asFigureItem(item)._id)).map((button) => buttonEntry(item, button)),
    );
}

function allMenus(): Record<string, Menu> {
  return { ...MENUS, ...fromFeatures(({ activityMenus }) => activityMenus) };
}

/** The activities that a figure does with something: an item, a skill or a score. */
export function activitiesWithMenus(actor: Actor.Implementation): ReadonlySet<string> {
  return new Set([
    ...Object.keys(allMenus()),
    ...WITH_ITEMS,
    ...visibleItems(actor).flatMap((item) => (isItem(item) && activityOf(item)) || []),
  ]);
}

/** Presses an activity's button. One that is done with something offers what fits, and any other is only paid for. */
export function doActivity(actor: Actor.Implementation, activity: string, anchor: HTMLElement): unknown {
  if (!actor.isFigure() || !activitiesWithMenus(actor).has(activity)) return spend(actor, activity);
  const fitting = [...(allMenus()[activity]?.(actor) ?? []), ...usables(actor, activity)];
  if (activity === "dropHeld" && fitting.length === 1) return fitting[0]?.run(new MouseEvent("click"));
  const charge = chargeFor(activity, activeRuleset().turn);
  const nothing = {
    icon: "fa-solid fa-ban",
    label: t("Activation.nothingFits", { name: nameFor(game.user, actor) }),
    unavailable: true,
    run: () => undefined,
  };
  // For what the table plays by hand, such as a potion that has no activation.
  const payOnly = menuEntry("pay", "bolt", t("Activation.payOnly"), () => spend(actor, activity));
  return openMenu(anchor, describeCharge(charge), [
    ...(fitting.length > 0 ? fitting : [nothing]),
    ...(turnOf(actor) && charge.cost !== "free" ? [payOnly] : []),
  ]);
}
