import { type CardData, cardOf } from "../../chat/card.ts";
import { findActor } from "../../documents/find.ts";
import { applyDamage, rollBlow } from "../../documents/play/damage.ts";
import { confirmRoll, drawOf, finishDrawing, putBack } from "../../documents/retrieval/settle.ts";
import { onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { refuse } from "../../rules/refusal.ts";
import { button, element } from "../dom.ts";

interface CardButton {
  text: string;
  run: () => unknown;
}

type Message = ChatMessage.Implementation;

/** Read from the item, so that a card is never out of date and an old one has no say over a later draw. */
function retrievalButtons(message: Message, card: Extract<CardData, { kind: "retrieval" }>): CardButton[] {
  if (card.pending)
    return game.user.isGM ? [{ text: t("Retrieval.confirm"), run: () => confirmRoll(message) }] : [];
  const actor = findActor(card.uuid);
  const item = actor?.isOwner ? actor.items.get(card.step.itemId) : undefined;
  if (
    !actor ||
    !(item as FigureItem | undefined)?.system?.halfDrawn ||
    !item ||
    drawOf(actor, card.step.itemId)?.id !== card.id
  )
    return [];
  return [
    { text: t("Retrieval.button.finish"), run: () => finishDrawing(item) },
    { text: t("Retrieval.button.putBack"), run: () => putBack(item) },
  ];
}

/** The damage goes to those who were targeted, or if nobody was, to the selected tokens. */
function damageButtons(message: Message, targets: readonly string[]): CardButton[] {
  const own = targets.flatMap((uuid) => findActor(uuid) ?? []).filter(({ isOwner }) => isOwner);
  if (targets.length > 0 && own.length === 0) return [];
  const apply = async (ignoreArmor: boolean): Promise<void> => {
    const victims =
      own.length > 0 ? own : (canvas.tokens?.controlled.flatMap(({ actor }) => actor ?? []) ?? []);
    if (victims.length === 0) report(refuse("noVictim"));
    for (const actor of new Set(victims))
      await applyDamage(actor, Math.max(0, message.rolls[0]?.total ?? 0), { ignoreArmor });
  };
  const names = own.map(({ token, name }) => token?.name ?? name).join(", ");
  return [
    { text: names ? t("Card.applyTo", { names }) : t("Card.apply"), run: () => apply(false) },
    { text: t("Card.ignoreArmor"), run: () => apply(true) },
  ];
}

function buttonsOf(message: Message): CardButton[] {
  const card = message.isContentVisible ? cardOf(message) : undefined;
  if (card?.kind === "retrieval") return retrievalButtons(message, card);
  if (card?.kind === "damage") return damageButtons(message, card.targets);
  if (card?.kind !== "attack" || !card.damage) return [];
  const actor = findActor(card.uuid);
  return actor?.isOwner ? [{ text: t("Card.rollDamage"), run: () => rollBlow(actor, card) }] : [];
}

/** The button rows of failed draws, until each is over. They can be in any window, so they are not searched for. */
const awaited = new Map<HTMLElement, Message>();

function addButtons(message: Message, html: HTMLElement): void {
  const card = html.querySelector(".pp-chat");
  const buttons = card ? buttonsOf(message) : [];
  if (buttons.length === 0) return;
  const made = buttons.map(({ text, run }) => button({ className: "pp-button" }, run, text));
  const row = element("div", { className: "pp-row" }, ...made);
  card?.append(row);
  if (cardOf(message)?.kind === "retrieval") awaited.set(row, message);
}

function removeSpentButtons(): void {
  for (const [row, message] of awaited) {
    if (game.messages.has(message.id ?? "") && buttonsOf(message).length > 0) continue;
    row.remove();
    awaited.delete(row);
  }
}

export function registerCards(): void {
  Hooks.on("renderChatMessageHTML", addButtons);
  onEach(["updateItem", "deleteItem", "deleteCombat", "deleteCombatant"], removeSpentButtons);
}
