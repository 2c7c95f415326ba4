import { type CardData, type CardOf, cardOf } from "../chat/card.ts";
import { oncePerWrite, onEach } from "../hooks.ts";
import { activationCardKind } from "./activation/card.ts";
import { liftCardKind } from "./burdens/card.ts";
import type { CardKind, CardRow } from "./card-kind.ts";
import { unlessBusy } from "./clicks.ts";
import { attackCardKind, damageCardKind } from "./combat/damage-card.ts";
import { button, element } from "./dom.ts";
import { awardCardKind, levelCardKind } from "./growth/cards.ts";
import { hazardCardKind } from "./hazards/card.ts";
import { journeyCardKind } from "./journey/card.ts";
import { retrievalCardKind } from "./retrieval/card.ts";
import { newcomerCardKind } from "./setup/newcomers.ts";
import { receiptCardKind } from "./trade/receipt-card.ts";

type Message = ChatMessage.Implementation;

/** Every kind of chat card but the plain one, which has no foot. A new kind of `CardData` must be added here. */
const CARD_KINDS: { [Kind in Exclude<CardData["kind"], "plain">]: CardKind<CardOf<Kind>> } = {
  activation: activationCardKind,
  attack: attackCardKind,
  award: awardCardKind,
  damage: damageCardKind,
  hazard: hazardCardKind,
  journey: journeyCardKind,
  level: levelCardKind,
  lift: liftCardKind,
  newcomer: newcomerCardKind,
  receipt: receiptCardKind,
  retrieval: retrievalCardKind,
};

/** The feet that may need redrawing. They are listed here because a card can be in any window. */
const liveFeet = new Map<HTMLElement, { message: Message; kind: CardKind<CardData> }>();

function rowElement({ id }: Message, { text, buttons = [] }: CardRow): HTMLElement {
  const made = buttons.map(({ text, label = null, run }) =>
    button({ className: "pp-button", ariaLabel: label }, () => unlessBusy(`card ${id}`, run), text),
  );
  return element("div", { className: "pp-row" }, text ? element("p", {}, text) : "", ...made);
}

/** Leaves a foot alone that would read the same, so that its buttons keep the focus. */
function drawFoot(foot: HTMLElement, message: Message, kind: CardKind<CardData>): void {
  const card = cardOf(message);
  const rows = card ? kind.rows(message, card).map((row) => rowElement(message, row)) : [];
  if (rows.map(({ textContent }) => textContent).join("") !== foot.textContent) foot.replaceChildren(...rows);
  if (card && game.messages.has(message.id ?? "") && kind.isLive(message, card))
    liveFeet.set(foot, { message, kind });
  else liveFeet.delete(foot);
}

function addFoot(message: Message, html: HTMLElement): void {
  const card = message.isContentVisible ? cardOf(message) : undefined;
  const body = html.querySelector(".pp-chat");
  if (!card || !body || card.kind === "plain" || !Object.hasOwn(CARD_KINDS, card.kind)) return;
  const kind: CardKind<CardData> = CARD_KINDS[card.kind];
  kind.amend?.(body, card);
  drawFoot(body.appendChild(element("div", { className: "pp-chat-foot" })), message, kind);
}

export function registerCards(): void {
  Hooks.on("renderChatMessageHTML", addFoot);
  for (const kind of Object.values(CARD_KINDS)) {
    const redraw = (): void => {
      for (const [foot, live] of liveFeet) if (live.kind === kind) drawFoot(foot, live.message, live.kind);
    };
    onEach(
      [...kind.staleAfter, "packAndPace.settingChanged"],
      kind.delay ? foundry.utils.debounce(redraw, kind.delay) : oncePerWrite(redraw),
    );
  }
}
