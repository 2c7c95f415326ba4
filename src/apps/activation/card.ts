import type { CardOf } from "../../chat/card.ts";
import { type CardKind, undoableCardKind } from "../card-kind.ts";

export const activationCardKind: CardKind<CardOf<"activation">> = {
  ...undoableCardKind("Activation.card.undone"),
  amend: (body, { undone }) => body.classList.toggle("undone", !!undone),
};
