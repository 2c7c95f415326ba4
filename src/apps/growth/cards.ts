import type { CardOf } from "../../chat/card.ts";
import { undoAward } from "../../commands/growth/award.ts";
import { t } from "../../i18n.ts";
import { type CardKind, undoableCardKind } from "../card-kind.ts";

export const awardCardKind: CardKind<CardOf<"award">> = {
  rows(message, { undone }) {
    if (undone) return [{ text: t("Growth.undone") }];
    return game.user.isGM ? [{ buttons: [{ text: t("Card.undo"), run: () => undoAward(message) }] }] : [];
  },
  staleAfter: [],
  isLive: () => false,
};

export const levelCardKind: CardKind<CardOf<"level">> = undoableCardKind("Growth.undone");
