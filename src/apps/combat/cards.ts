import { type CardData, type CardOf, cardOf } from "../../chat/card.ts";
import { confirmRoll, drawOf, finishDrawing, putBack } from "../../commands/retrieval/settle.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { changesTo, oncePerWrite, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { activationRows } from "../activation/card.ts";
import { button, element } from "../dom.ts";
import { journeyRows } from "../journey/card.ts";
import { receiptRows } from "../trade/receipt-card.ts";
import { unlessBusy } from "./clicks.ts";
import { attackRows, damageRows } from "./damage-card.ts";

/** A line at the foot of a card. It is made as the card is shown, since it depends on the reader and on the moment. */
export interface CardRow {
  text?: string;
  buttons: { text: string; label?: string; run: () => unknown }[];
}

/** Older cards than this many are not kept up to date. */
const MOST_LIVE = 30;

/** A journey's Undo is planned over the whole party, so a run of writes redraws it once. */
const JOURNEY_MILLISECONDS = 100;

type Message = ChatMessage.Implementation;

/**
 * The item that a card's roll left half drawn. The draw's id must match, so that an old card cannot settle a later
 * draw.
 */
function itemDrawnBy({ uuid, id, step }: CardOf<"retrieval">): Item.Implementation | undefined {
  const actor = findActor(uuid);
  return actor && drawOf(actor, step.itemId)?.id === id ? actor.items.get(step.itemId) : undefined;
}

function retrievalRows(message: Message, card: CardOf<"retrieval">): CardRow[] {
  const confirm = { text: t("Retrieval.confirm"), run: () => confirmRoll(message) };
  if (card.pending) return game.user.isGM ? [{ buttons: [confirm] }] : [];
  const item = itemDrawnBy(card);
  if (!item || !asFigureItem(item).system?.halfDrawn) return [];
  const buttons = [
    { text: t("Retrieval.button.finish"), run: () => finishDrawing(item) },
    { text: t("Retrieval.button.putBack"), run: () => putBack(item) },
  ];
  return [{ text: t("Retrieval.result.halfDrawn"), buttons: [] }, ...(item.isOwner ? [{ buttons }] : [])];
}

function rowsOf(message: Message): CardRow[] {
  const card = cardOf(message);
  if (card?.kind === "retrieval") return retrievalRows(message, card);
  if (card?.kind === "activation") return activationRows(message, card);
  if (card?.kind === "receipt") return receiptRows(card);
  if (card?.kind === "journey") return journeyRows(message, card);
  if (card?.kind === "damage") return damageRows(message, card);
  return card?.kind === "attack" ? attackRows(message, card) : [];
}

function rowElement({ id }: Message, { text, buttons }: CardRow): HTMLElement {
  const made = buttons.map(({ text, label = null, run }) =>
    button({ className: "pp-button", ariaLabel: label }, () => unlessBusy(`card ${id}`, run), text),
  );
  return element("div", { className: "pp-row" }, text ? element("p", {}, text) : "", ...made);
}

/** Leaves a foot alone that would read the same, so that its buttons keep the focus. */
function drawFoot(foot: HTMLElement, message: Message): void {
  const rows = rowsOf(message).map((row) => rowElement(message, row));
  if (rows.map(({ textContent }) => textContent).join("") !== foot.textContent) foot.replaceChildren(...rows);
}

/** Whether a card's foot can change with no update of its message, which is all that Foundry draws it again for. */
function isLive(foot: HTMLElement, message: Message): boolean {
  const card = game.messages.has(message.id ?? "") ? cardOf(message) : undefined;
  const isRecent = (): boolean =>
    game.messages.contents.slice(-MOST_LIVE).some(({ id }) => id === message.id);
  // Undoing a later change brings back the Undo of an earlier one.
  if (card?.kind === "activation" || card?.kind === "receipt") return !card.undone && isRecent();
  if (card?.kind === "journey") return game.user.isGM && !card.undone;
  // A target's buttons go when it is deleted, and come back with Ctrl+Z.
  if ((card?.kind === "attack" || card?.kind === "damage") && isRecent()) return true;
  if (card?.kind === "attack") return card.dealt === undefined && !!foot.querySelector("button");
  return card?.kind === "retrieval" && !!itemDrawnBy(card);
}

/** The card footers that may need redrawing. They are listed here because a card can be in any window. */
const liveFeet = new Map<HTMLElement, Message>();

function addFoot(message: Message, html: HTMLElement): void {
  const card = message.isContentVisible ? cardOf(message) : undefined;
  const body = html.querySelector(".pp-chat");
  if (!card || !body) return;
  // Format 1 stored “half drawn” in the card's text.
  if (card.kind === "retrieval" && card.sceneId === undefined && !card.success)
    body.querySelector(".pp-chat-note")?.remove();
  body.classList.toggle("undone", card.kind === "activation" && !!card.undone);
  const foot = body.appendChild(element("div", { className: "pp-chat-foot" }));
  drawFoot(foot, message);
  if (isLive(foot, message)) liveFeet.set(foot, message);
}

function redrawFeet(kind: CardData["kind"]): void {
  for (const [foot, message] of liveFeet) {
    if (cardOf(message)?.kind !== kind) continue;
    drawFoot(foot, message);
    if (!isLive(foot, message)) liveFeet.delete(foot);
  }
}

function redrawHits(): void {
  redrawFeet("attack");
  redrawFeet("damage");
}

export function registerCards(): void {
  Hooks.on("renderChatMessageHTML", addFoot);
  onEach(
    ["updateItem", "deleteItem", "updateCombatant", "deleteCombat", "deleteCombatant"],
    oncePerWrite(() => redrawFeet("retrieval")),
  );
  onEach(
    [...changesTo("Item"), "updateCombatant", "updateCombat", "packAndPace.undoChanged"],
    oncePerWrite(() => {
      redrawFeet("activation");
      redrawFeet("receipt");
    }),
  );
  onEach(
    [...changesTo("Item", "Combatant"), "deleteActor", "deleteToken", "deleteCombat", "updateWorldTime"],
    foundry.utils.debounce(() => redrawFeet("journey"), JOURNEY_MILLISECONDS),
  );
  onEach(["createToken", "deleteToken", "deleteActor"], oncePerWrite(redrawHits));
  Hooks.on("createChatMessage", (message) => {
    const kind = cardOf(message)?.kind;
    if (kind === "attack" || kind === "damage") redrawHits();
  });
}
