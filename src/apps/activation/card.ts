import type { CardOf } from "../../chat/card.ts";
import { undoActivation } from "../../commands/activation/activate.ts";
import { canUndo } from "../../commands/undo/request.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import type { CardRow } from "../combat/cards.ts";

/** A use offers its Undo for as long as that would work. */
export function activationRows(message: ChatMessage.Implementation, card: CardOf<"activation">): CardRow[] {
  if (card.undone) return [{ text: t("Activation.card.undone"), buttons: [] }];
  const actor = findActor(card.uuid);
  if (!actor || !canUndo(actor, message.id ?? "")) return [];
  return [{ buttons: [{ text: t("Card.undo"), run: () => undoActivation(message) }] }];
}
