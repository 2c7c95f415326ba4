import type { CardOf } from "../../chat/card.ts";
import { type CardKind, undoableCardKind } from "../card-kind.ts";

/** The GM can undo a trade while it is the buyer's last change. */
export const receiptCardKind: CardKind<CardOf<"receipt">> = undoableCardKind("Trade.undone", "Trade.undo");
