import { previewInventory } from "../../commands/inventory/change.ts";
import { moving } from "../../commands/inventory/gestures.ts";
import { describeRefusal, t } from "../../i18n.ts";
import type { Seen } from "../../queries/seen.ts";
import { containerIdOf } from "../../rules/inventory/inventory.ts";
import type { MenuEntry } from "../menu.ts";

/** Where stowing or picking up an item would put it and at what cost, or why it cannot be done. */
export function stowingTerms(
  actor: Actor.Implementation,
  itemId: string,
  seen: Seen,
): Required<Pick<MenuEntry, "note" | "unavailable">> {
  const planned = previewInventory([moving(actor, [itemId], actor)], {}, seen);
  if (!planned.ok) return { note: describeRefusal(planned), unavailable: true };
  const destination = planned.plan.moves[0]?.destination ?? { place: "back" };
  const container = seen.itemOf(actor, containerIdOf(destination) ?? "");
  const where = container ? t("Stow.into", { name: container.name }) : t(`Place.${destination.place}`);
  const cost = planned.payment?.description;
  return { note: cost ? t("Stow.withCost", { where, cost }) : where, unavailable: false };
}
