import { adding } from "../../commands/inventory/gestures.ts";
import { t } from "../../i18n.ts";
import { itemsOutsideActors } from "../../queries/inventory/item-sources.ts";
import { isGear } from "../../rules/figure/item.ts";
import { refuse } from "../../rules/refusal.ts";
import { submit } from "../inventory/commands.ts";
import { ask } from "../dialogs.ts";

function itemPacks(): foundry.documents.collections.CompendiumCollection.Any[] {
  return game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
}

/** Copies all the gear of a compendium into a stash. */
export async function stockFromCompendium(stash: Actor.Implementation, packId: string): Promise<void> {
  const isOfItems = itemPacks().some(({ collection }) => collection === packId);
  const gear = isOfItems ? (await itemsOutsideActors(packId)).filter(isGear) : [];
  await submit(gear.length > 0 ? await adding(stash, gear) : refuse("noGearInPack"));
}

/** Lets a keyboard user do what dragging a compendium does. */
export async function askCompendium(stash: Actor.Implementation): Promise<void> {
  const options = itemPacks().map(({ collection, title }) => ({ value: collection, label: title }));
  const choice = { label: t("Trade.compendium"), options };
  const answer = await ask({ title: t("Trade.stockFrom"), choice, buttons: { ok: t("Trade.stock") } });
  if (answer) await stockFromCompendium(stash, answer.chosen[0] ?? "");
}
