import { activeRuleset } from "../../data/ruleset-setting.ts";
import { PackItem } from "../../documents/item.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { activationOf } from "../../queries/activation.ts";
import { findActor } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { anyField } from "../../rules/figure/item.ts";
import { type Entry, Inventory, locationOf } from "../../rules/inventory/inventory.ts";
import { refuse } from "../../rules/refusal.ts";
import { hudButton } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import { doActivity } from "./activity-menus.ts";
import { retrieveOrAsk } from "./prompts.ts";
import { allRowButtons, buttonEntry, pressButton } from "./row-buttons.ts";
import { activityButtons, activityEntry, turnMenu } from "./turn.ts";

const MOST_ITEMS = 12;
const DOUBLE_CLICK_MS = 500;

function heldKeys(): { shiftKey: boolean } {
  return { shiftKey: game.keyboard.isModifierActive("Shift" as "SHIFT") };
}

/** What is half drawn comes first, then what is in hand, then weapons and what can be used, then the rest from the outside in. Coins come last. */
function urgency(entry: Entry): number {
  if (entry.item.system?.halfDrawn) return 0;
  const { place } = locationOf(entry);
  if (entry.item.type === "weapon") return place === "hand" ? 1 : 2;
  if (anyField(entry.item, "activation")) return 2;
  const isWanted = place !== "worn" && !["container", "coin"].includes(entry.item.type);
  return !isWanted ? 5 : place === "container" ? 4 : 3;
}

function gearEntries(actor: Actor.Implementation): MenuEntry[] {
  const inventory = new Inventory(actor.figure, activeRuleset());
  const buttonsOf = allRowButtons(actor, inventory);
  const entries = [...inventory.entries.values()].sort((a, b) => urgency(a) - urgency(b));
  const shown = entries.slice(0, MOST_ITEMS).flatMap((entry) => {
    const item = actor.items.get(entry.id);
    return item ? buttonsOf(entry).map((button) => buttonEntry(item, button)) : [];
  });
  return [
    ...shown,
    {
      group: "more",
      icon: "fa-solid fa-suitcase",
      label: t("Retrieval.more"),
      run: () => actor.sheet?.render(true),
    },
  ];
}

function activityEntries(actor: Actor.Implementation, anchor: HTMLElement): MenuEntry[] {
  const turn = turnOf(actor);
  const activities = activityButtons(turn).map((button) =>
    activityEntry(button, () => doActivity(actor, button.activity, anchor)),
  );
  return [
    ...(turn ? turnMenu(turn) : []),
    ...activities.sort((a, b) => Number(a.unavailable) - Number(b.unavailable)),
  ];
}

export function addCombatButtons({ actor }: TokenDocument.Implementation, hud: HTMLElement): void {
  if (!actor?.isOwner || !actor.isFigure()) return;
  const menuButton = (icon: string, label: string, entries: typeof activityEntries): HTMLElement =>
    hudButton(`fa-solid fa-${icon}`, label, (button) => openMenu(button, label, entries(actor, button)));
  hud.querySelector(".col.left")?.append(menuButton("hand", t("Retrieval.hud"), gearEntries));
  if (turnOf(actor))
    hud.querySelector(".col.right")?.append(menuButton("bolt", t("Turn.activities"), activityEntries));
}

const lastUse = { key: "", time: -Infinity };

/**
 * What a hotbar macro runs: it uses or rolls a skill, and presses the main button of any other item's row.
 * Stacks split and merge, so the item is found by its name too, and one in hand comes first.
 */
export async function useItem(actorUuid: string, itemId: string, name?: string): Promise<unknown> {
  const [key, time] = [`${actorUuid} ${itemId}`, performance.now()];
  if (key === lastUse.key && time - lastUse.time < DOUBLE_CLICK_MS) return undefined;
  Object.assign(lastUse, { key, time });
  const actor = findActor(actorUuid);
  const alike = actor?.items.filter((each) => each.name === name) ?? [];
  if (!actor) return report(refuse("actorMissing"));
  const inventory = new Inventory(actor.figure, activeRuleset());
  const buttonsFor = allRowButtons(actor, inventory);
  const entryOf = ({ id }: Item.Implementation): Entry | undefined => inventory.entries.get(id ?? "");
  const held = alike.find((each) => {
    const entry = entryOf(each);
    return !!entry && locationOf(entry).place === "hand" && buttonsFor(entry).length > 0;
  });
  const item = held ?? actor.items.get(itemId) ?? alike[0];
  if (!item) return report(refuse("itemMissing"));
  const entry = entryOf(item);
  if (!entry) return pressButton(item, activationOf(item) ? "activate" : "rollSkill", heldKeys());
  const buttons = buttonsFor(entry);
  // A weapon is drawn. Anything else is drawn only if there is nothing better to do with it, such as lighting it.
  const better = buttons.find(({ action }) => item.type !== "weapon" && !action.endsWith("Retrieval"));
  const action = (better ?? buttons[0])?.action;
  return action ? pressButton(item, action, heldKeys()) : retrieveOrAsk(item);
}

async function makeMacro({ actor, id, name, img }: Item.Implementation, slot: number): Promise<void> {
  const command = `await game.system.api.useItem(${[actor?.uuid, id, name].map((text) => JSON.stringify(text)).join(", ")});`;
  const macro =
    game.macros.find((each) => each.command === command && each.isOwner) ??
    (await Macro.implementation.create({ name, img, type: "script", command }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

/** True if the drop was one of a figure's items, which becomes a macro that uses it. */
export function dropOnHotbar(data: { type?: string; uuid?: string }, slot: number): boolean {
  const item =
    data.type === "Item" && !data.uuid?.startsWith("Compendium.") ? fromUuidSync(data.uuid ?? "") : null;
  if (!(item instanceof PackItem) || !item.actor?.isFigure() || !item.isOwner) return false;
  // Foundry calls the hook before it tests its own lock.
  if (ui.hotbar?.locked) report(refuse("hotbarLocked"));
  else void makeMacro(item, slot);
  return true;
}
