import { audience } from "../compat.ts";
import { t } from "../i18n.ts";
import { SYSTEM_ID } from "../id.ts";
import type { Destination } from "../rules/inventory/inventory.ts";
import type { Step } from "../rules/retrieval/step.ts";
import { post } from "./post.ts";

/** What a card's buttons act on. `uuid` is that of the actor who rolled, and `targets` are actors' too. */
export type CardData =
  | { kind: "plain" }
  | {
      kind: "retrieval";
      uuid: string;
      id: string;
      step: Step;
      from: Destination;
      success: boolean;
      pending: boolean;
      /** The scene that the roller was viewing. Cards of format 1 have none. */
      sceneId?: string | null;
    }
  | { kind: "attack"; uuid: string; name: string; damage: string; targets: string[] }
  | { kind: "damage"; targets: string[] };

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { "pack-and-pace": { card?: CardData } };
  }
}

/** All its text is plain text. */
export interface Card {
  title: string;
  /** What was rolled against what. */
  terms?: string;
  roll?: Roll.Any;
  /** Null where nothing says what the roll had to be. */
  success?: boolean | null;
  note?: string;
  /** It is about a hidden item, so it goes at most to the actor's owners and the GM. */
  secret?: boolean;
  data?: CardData;
}

function paragraph(classes: string, text: string | undefined): string {
  return text ? `<p class="${classes}">${foundry.utils.escapeHTML(text)}</p>` : "";
}

async function contentOf({ title, terms, roll, success = null, note }: Card): Promise<string> {
  const verdict = success ? "success" : "failure";
  const parts = [
    paragraph("pp-chat-title", title),
    paragraph("pp-muted", terms),
    (await roll?.render()) ?? "",
    success === null ? "" : paragraph(`pp-verdict ${verdict}`, t(`Card.${verdict}`)),
    paragraph("pp-chat-note", note),
  ];
  return `<div class="pack-and-pace pp-chat">${parts.join("")}</div>`;
}

/** Posts a card under the user's roll mode. */
export async function postCard(actor: Actor.Implementation, card: Card): Promise<void> {
  const { whisper, blind } = audience();
  if (card.secret && whisper.length === 0)
    whisper.push(...game.users.filter((user) => actor.testUserPermission(user, "OWNER")).map(({ id }) => id));
  await post(await contentOf(card), {
    speaker: ChatMessage.getSpeaker({ actor }),
    rolls: card.roll ? [card.roll] : [],
    sound: card.roll && CONFIG.sounds.dice,
    whisper,
    blind: blind && !!card.roll,
    flags: { [SYSTEM_ID]: { card: card.data ?? { kind: "plain" } } },
  });
}

export function cardOf(message: ChatMessage.Implementation): CardData | undefined {
  return message.flags[SYSTEM_ID]?.card;
}

export async function markConfirmed(message: ChatMessage.Implementation): Promise<void> {
  const card = cardOf(message);
  if (card?.kind === "retrieval")
    await message.update({ flags: { [SYSTEM_ID]: { card: { ...card, pending: false } } } });
}
