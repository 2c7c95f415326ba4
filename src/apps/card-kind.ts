import { canUndo, requestUndo } from "../commands/undo/request.ts";
import { changesTo } from "../hooks.ts";
import { t } from "../i18n.ts";
import { report } from "../notify.ts";
import { findActor } from "../queries/actors.ts";
import type { KeyNeeding } from "../rules/refusal.ts";

/** A line at the foot of a card. It is made as the card is shown, since it depends on the reader and on the moment. */
export interface CardRow {
  text?: string;
  buttons?: { text: string; label?: string; run: () => unknown }[];
}

/** What a feature brings for one kind of chat card. `cards.ts` lists them all. */
export interface CardKind<Card> {
  rows(message: ChatMessage.Implementation, card: Card): CardRow[];
  /** The hooks after which its rows may be stale. Foundry draws a card again only when its message is updated. */
  staleAfter: readonly string[];
  /** Whether its rows can still change. Once they cannot, the card is left alone. */
  isLive(message: ChatMessage.Implementation, card: Card): boolean;
  /** For rows that are slow to make: the milliseconds that must pass with none of those hooks before they are made. */
  delay?: number;
  /** Changes how the card's stored text is shown. */
  amend?(body: Element, card: Card): void;
}

/** The hooks after which an Undo may have come or gone. It depends on items, the turn, reach and who keeps the history. */
export const UNDO_HOOKS: readonly string[] = [
  ...changesTo("Actor", "Item", "Token", "Wall", "Combat", "Combatant"),
  "recordToken",
  "userConnected",
  "packAndPace.undoChanged",
];

const MOST_RECENT = 30;

/** A card whose rows could change for ever is kept up to date only while it is among the latest. */
export function isRecentCard({ id }: ChatMessage.Implementation): boolean {
  return game.messages.contents.slice(-MOST_RECENT).some((message) => message.id === id);
}

/** A card that offers to undo its act for as long as that would work. The act's step is named by the card, or else by its id. */
export function undoableCardKind(
  undoneText: KeyNeeding,
  buttonText: KeyNeeding = "Card.undo",
): CardKind<{ uuid: string; stepId?: string; undone?: boolean }> {
  return {
    rows({ id }, { uuid, stepId = id ?? "", undone }) {
      if (undone) return [{ text: t(undoneText) }];
      const actor = findActor(uuid);
      const undo = { text: t(buttonText), run: async () => report(await requestUndo({ uuid, stepId })) };
      return actor && canUndo(actor, stepId) ? [{ buttons: [undo] }] : [];
    },
    staleAfter: UNDO_HOOKS,
    isLive: (message, { undone }) => !undone && isRecentCard(message),
  };
}
