import type { CardOf } from "../../chat/card.ts";
import { canUndo, requestUndo } from "../../commands/undo/request.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { type CardKind, isRecentCard, UNDO_HOOKS } from "../card-kind.ts";

/** The GM can undo a trade while it is the buyer's last change. */
export const receiptCardKind: CardKind<CardOf<"receipt">> = {
  rows(_message, { uuid, stepId, undone }) {
    if (undone) return [{ text: t("Trade.undone") }];
    const buyer = findActor(uuid);
    const undo = { text: t("Trade.undo"), run: async () => report(await requestUndo({ uuid, stepId })) };
    return buyer && canUndo(buyer, stepId) ? [{ buttons: [undo] }] : [];
  },
  staleAfter: UNDO_HOOKS,
  isLive: (message, { undone }) => !undone && isRecentCard(message),
};
