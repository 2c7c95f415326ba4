import { rollDamage } from "../../commands/combat/damage.ts";
import { changeInventory } from "../../commands/inventory/change.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import type { Seen } from "../../queries/seen.ts";
import { isPlainDrink } from "../../rules/activation/plan.ts";
import { isReadyWeapon } from "../../rules/combat/weapons.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import type { Turn } from "../../rules/costs/turn.ts";
import { anyField, field, quantityOf } from "../../rules/figure/item.ts";
import { type Entry, groundSpotOf, Inventory, named } from "../../rules/inventory/inventory.ts";
import { settingState } from "../../rules/retrieval/step.ts";
import { useButtonsFor } from "../activation/buttons.ts";
import { askQuantity } from "../dialogs.ts";
import { keyButtons } from "../inventory/terms.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { offersFor } from "../retrieval/offers.ts";
import { askRetrieval, offersOf } from "../retrieval/prompts.ts";
import type { RowButton } from "../sheet-feature.ts";
import { ammunitionMenu } from "./ammunition.ts";
import { weaponButtons } from "./attack-buttons.ts";
import { noteRowsDrawn } from "./refresh.ts";

export function endingButtons(name: string, turn: Turn | null): RowButton[] {
  const refusal = turn && checkCharges(turn, [{ activity: "finish", cost: "action" }]);
  return (["finish", "putBack"] as const).map((action) => ({
    action,
    icon: `fa-solid fa-${action === "finish" ? "hand" : "rotate-left"}`,
    text: t(`Retrieval.button.${action}`),
    label: refusal ? describeRefusal(refusal) : t(`Retrieval.ending.${action}`, { name }),
    style: refusal ? "unavailable" : "urgent",
  }));
}

/** Loose coins, a pouch or pack, and the clothes that a figure is in. Their retrieval is left to the menu and the drag. */
function isSeldomDrawn({ item, parent }: Entry): boolean {
  const isWornClothing = item.type === "clothing" && field(item, "place") === "worn";
  return !parent && (item.type === "coin" || item.type === "container" || isWornClothing);
}

export function rowButtons(
  actor: Actor.Implementation,
  _inventory: Inventory,
  seen: Seen,
): (entry: Entry) => RowButton[] {
  if (!actor.isFigure()) return () => [];
  const turn = turnOf(actor, viewedSceneId(), seen);
  noteRowsDrawn(actor, turn);
  const offers = offersFor(actor, seen);
  const useButtons = useButtonsFor(actor, seen);
  const handling = (entry: Entry): RowButton[] => {
    if (entry.item.system?.halfDrawn) return endingButtons(named(entry).name, turn);
    if (isReadyWeapon(entry.item)) return weaponButtons(actor, entry.item, "list", seen);
    // For a container that needs opening, offer that first: players seldom want the box itself in hand.
    const opening = entry.item.type === "container" ? offers(entry, "open") : [];
    // Outside combat a draw is free, and the row shows its worth instead. A thing on the ground may be out of reach.
    const drawing = (turn && !isSeldomDrawn(entry)) || groundSpotOf(entry) ? offers(entry) : [];
    return [...keyButtons(actor, entry, seen), ...(opening.length > 0 ? opening : drawing)];
  };
  return (entry) => {
    const item =
      (anyField(entry.item, "activation") || isPlainDrink(entry.item)) && seen.itemOf(actor, entry.id);
    if (!item) return handling(entry);
    const use = useButtons(item, entry);
    // The hotbar presses the first button, and a weapon is first of all for fighting.
    if (item.type === "weapon") return [...handling(entry), ...use];
    // Use makes the retrieval too. To draw the thing without using it, there are the menu and the drag.
    return [
      ...use,
      ...handling(entry).filter(({ action }) => use.length === 0 || !action.endsWith("Retrieval")),
    ];
  };
}

export function combatMenu(item: Item.Implementation, seen: Seen): MenuEntry[] {
  const gear = asFigureItem(item);
  const offer = offersOf(item, seen).find(({ attempt }) => !attempt.refusal);
  const several = async (): Promise<unknown> => {
    const quantity = await askQuantity("move", item.name, quantityOf(gear));
    return quantity !== null && askRetrieval(item, quantity);
  };
  const cover = (): unknown =>
    changeInventory([settingState(item.actor?.uuid ?? "", [gear._id], { uncovered: false })]);
  const entries = [
    offer && {
      ...menuEntry("combat", "hand", t("Retrieval.modified"), () => askRetrieval(item)),
      note: offer.terms,
    },
    offer && quantityOf(gear) > 1 && menuEntry("combat", "hands", t("Retrieval.several"), several),
    item.type === "weapon" && menuEntry("combat", "droplet", t("Card.rollDamage"), () => rollDamage(item)),
    field(gear, "uncovered") && menuEntry("combat", "eye-slash", t("Retrieval.cover"), cover),
  ];
  return [...entries.filter((each) => !!each), ...ammunitionMenu(item, seen)];
}
