import type { CardOf } from "../../chat/card.ts";
import { canUndo, requestUndo } from "../../commands/undo/request.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import type { CardRow } from "../combat/cards.ts";

/** The GM can undo a trade while it is the buyer's last change. */
export function receiptRows({ uuid, stepId, undone }: CardOf<"receipt">): CardRow[] {
  if (undone) return [{ text: t("Trade.undone"), buttons: [] }];
  const buyer = findActor(uuid);
  const undo = { text: t("Trade.undo"), run: async () => report(await requestUndo({ uuid, stepId })) };
  return buyer && canUndo(buyer, stepId) ? [{ buttons: [undo] }] : [];
}
