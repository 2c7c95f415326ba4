import type { CardOf } from "../../chat/card.ts";
import { planJourneyUndo, undoJourney } from "../../commands/journey/undo.ts";
import { t } from "../../i18n.ts";
import type { CardRow } from "../combat/cards.ts";

/** The GM has an Undo for as long as it will work. */
export function journeyRows(message: ChatMessage.Implementation, card: CardOf<"journey">): CardRow[] {
  if (card.undone) return [{ text: t("Journey.undone"), buttons: [] }];
  if (!game.user.isGM || !planJourneyUndo(message).ok) return [];
  return [{ buttons: [{ text: t("Card.undo"), label: t("Journey.undo"), run: () => undoJourney(message) }] }];
}
