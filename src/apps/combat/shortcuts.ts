import { asFigureItem, isItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { PackItem } from "../../documents/item.ts";
import { report } from "../../notify.ts";
import { activationOf } from "../../queries/activation.ts";
import { findActor } from "../../queries/actors.ts";
import { visibleItems } from "../../queries/inventory/secrets.ts";
import { isNatural } from "../../rules/figure/item.ts";
import { type Entry, Inventory, locationOf } from "../../rules/inventory/inventory.ts";
import { refuse } from "../../rules/refusal.ts";
import { retrieveOrAsk } from "../retrieval/prompts.ts";
import { allRowButtons } from "../sheet-feature.ts";
import { pressButton } from "./row-buttons.ts";

const DOUBLE_CLICK_MS = 500;

function heldKeys(): { shiftKey: boolean } {
  return { shiftKey: game.keyboard.isModifierActive("Shift" as "SHIFT") };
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
  const alike = actor
    ? visibleItems(actor).flatMap((each) => (isItem(each) && each.name === name ? each : []))
    : [];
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
  if (isNatural(asFigureItem(item))) return pressButton(item, "attack", heldKeys());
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
