import type { CardOf } from "../../chat/card.ts";
import { planJourneyUndo, undoJourney } from "../../commands/journey/undo.ts";
import { changesTo } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import type { CardKind } from "../card-kind.ts";

/** The GM has an Undo for as long as it will work. */
export const journeyCardKind: CardKind<CardOf<"journey">> = {
  rows(message, card) {
    if (card.undone) return [{ text: t("Journey.undone") }];
    if (!game.user.isGM || !planJourneyUndo(message).ok) return [];
    return [
      { buttons: [{ text: t("Card.undo"), label: t("Journey.undo"), run: () => undoJourney(message) }] },
    ];
  },
  staleAfter: [
    ...changesTo("Item", "Combatant"),
    "deleteActor",
    "deleteToken",
    "deleteCombat",
    "updateWorldTime",
  ],
  isLive: (_message, { undone }) => game.user.isGM && !undone,
  // The Undo is planned over the whole party.
  delay: 100,
};
