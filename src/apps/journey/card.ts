import type { CardOf } from "../../chat/card.ts";
import { undoJourney } from "../../commands/journey/undo.ts";
import { t } from "../../i18n.ts";
import { worldTime } from "../../queries/light.ts";
import type { CardRow } from "../combat/cards.ts";

/** The GM has an Undo while the clock stands where the journey left it. */
export function journeyRows(message: ChatMessage.Implementation, card: CardOf<"journey">): CardRow[] {
  if (card.undone) return [{ text: t("Journey.undone"), buttons: [] }];
  if (!game.user.isGM || card.endTime !== worldTime()) return [];
  return [{ buttons: [{ text: t("Card.undo"), label: t("Journey.undo"), run: () => undoJourney(message) }] }];
}
