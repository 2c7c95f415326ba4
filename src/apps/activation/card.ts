import type { CardOf } from "../../chat/card.ts";
import { undoActivation } from "../../commands/activation/activate.ts";
import { canUndo } from "../../commands/undo/request.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { type CardKind, isRecentCard, UNDO_HOOKS } from "../card-kind.ts";

/** A use offers its Undo for as long as that would work. */
export const activationCardKind: CardKind<CardOf<"activation">> = {
  rows(message, { uuid, undone }) {
    if (undone) return [{ text: t("Activation.card.undone") }];
    const actor = findActor(uuid);
    if (!actor || !canUndo(actor, message.id ?? "")) return [];
    return [{ buttons: [{ text: t("Card.undo"), run: () => undoActivation(message) }] }];
  },
  staleAfter: UNDO_HOOKS,
  isLive: (message, { undone }) => !undone && isRecentCard(message),
  amend: (body, { undone }) => body.classList.toggle("undone", !!undone),
};
