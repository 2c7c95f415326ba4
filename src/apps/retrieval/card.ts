import type { CardOf } from "../../chat/card.ts";
import { confirmRoll, drawOf, finishDrawing, putBack } from "../../commands/retrieval/endings.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import type { CardKind } from "../card-kind.ts";

/** The item that a card's roll left half drawn. The draw's id must match, so that an old card cannot end a later draw. */
function itemDrawnBy({ uuid, id, step }: CardOf<"retrieval">): Item.Implementation | undefined {
  const actor = findActor(uuid);
  return actor && drawOf(actor, step.itemId)?.id === id ? actor.items.get(step.itemId) : undefined;
}

export const retrievalCardKind: CardKind<CardOf<"retrieval">> = {
  rows(message, card) {
    const confirm = { text: t("Retrieval.confirm"), run: () => confirmRoll(message) };
    if (card.pending) return game.user.isGM ? [{ buttons: [confirm] }] : [];
    const item = itemDrawnBy(card);
    if (!item || !asFigureItem(item).system?.halfDrawn) return [];
    const buttons = [
      { text: t("Retrieval.button.finish"), run: () => finishDrawing(item) },
      { text: t("Retrieval.button.putBack"), run: () => putBack(item) },
    ];
    return [{ text: t("Retrieval.result.halfDrawn") }, ...(item.isOwner ? [{ buttons }] : [])];
  },
  staleAfter: ["updateItem", "deleteItem", "updateCombatant", "deleteCombat", "deleteCombatant"],
  isLive: (_message, card) => !!itemDrawnBy(card),
  amend(body, { sceneId, success }) {
    // Format 1 stored “half drawn” in the card's text.
    if (sceneId === undefined && !success) body.querySelector(".pp-chat-note")?.remove();
  },
};
