import { t } from "../i18n.ts";
import { SYSTEM_ID } from "../id.ts";
import type { Ability } from "../rules/figure/figure.ts";
import type { Destination } from "../rules/inventory/inventory.ts";
import type { NextStep } from "../rules/retrieval/step.ts";
import { audience } from "./audience.ts";
import { inert, type Message, messageOf, post } from "./post.ts";
import { gmIds, speakerOf } from "./speaker.ts";

/** What a damage card took from one actor. */
export interface Wound {
  uuid: string;
  /** Null if its token was hidden. */
  name: string | null;
  taken: number;
  ignoreArmor: boolean;
  /** What armor took off. It is never more than the card's own numbers show, so it gives no protection away. */
  stopped?: number;
  /** Names it in the combat's record of a round's losses, and in the writer's record of what its figure dropped. */
  lossId?: string;
  /** The figure's roll against the weapon's effects. */
  save?: { ability: Ability; saved: boolean };
  /** The ids of the effects that came with it. */
  effects?: string[];
}

/** A weapon that has been thrown may be gone by the time its damage is rolled, so this has its name and formula. */
export interface Blow {
  name: string;
  /** Empty for a miss. */
  damage: string;
  /** The card gives only the total, since the weapon's dice are a secret. */
  isUnidentified?: boolean;
  /** For its effects. Fists have none. */
  weaponUuid?: string;
  /** That of an automatic result. */
  multiplier?: number;
  /** That of the ammunition. */
  bonus?: number;
  targets: string[];
  /** The shields of those targets do not count. */
  passesShield?: boolean;
  /** The message of the attack that hit. */
  attackId?: string;
}

type AimOfBlow = Pick<Blow, "targets" | "passesShield" | "weaponUuid" | "attackId">;

/** What the GM asks of each figure. */
export interface HazardTerms {
  ability: Ability;
  dice: number;
  modifier: number;
  /** A formula that is rolled for each figure that fails. It may be blank. */
  damage: string;
  /** A figure that succeeds still takes what it would after a save. */
  halves: boolean;
  ignoreArmor: boolean;
}

export interface HazardAnswer {
  uuid: string;
  total: number;
  success: boolean;
  /** The damage before armor, if there was any. */
  dealt?: number;
}

/** What a card's buttons act on. `uuid` is that of the actor who rolled, and `targets` are actors' too. */
export type CardData =
  | { kind: "plain" }
  // It asks for consent to a lift.
  | { kind: "lift"; order: { burden: string; bearers: string[]; sceneId: string | null }; done?: boolean }
  | {
      kind: "retrieval";
      uuid: string;
      id: string;
      step: NextStep;
      from: Destination;
      success: boolean;
      pending: boolean;
      /** The scene that the roller was viewing. Cards of format 1 have none. */
      sceneId?: string | null;
    }
  // `past` is what an undo needs, as JSON.
  | { kind: "award"; past?: string; undone?: boolean }
  // It tells the GM that a player has no character.
  | { kind: "newcomer"; userId: string }
  | { kind: "level"; uuid: string; undone?: boolean }
  // `stepId` names the change that the GM can undo.
  | { kind: "receipt"; uuid: string; stepId: string; undone?: boolean }
  // `endTime` is the world time at which it ended, and so the only one at which it can be undone.
  // `past` is what an undo needs, as JSON.
  | { kind: "journey"; endTime: number; past?: string; undone?: boolean }
  // `targetName` is null if that token was hidden. `dealt` is the damage, where it was rolled on this card.
  | ({ kind: "attack"; uuid: string; targetName?: string | null; dealt?: number; wounds?: Wound[] } & Blow)
  // `dealt` is the total of another message, which this card applies.
  | ({ kind: "damage"; dealt?: number; heals?: boolean; wounds?: Wound[] } & AimOfBlow)
  | {
      kind: "hazard";
      terms: HazardTerms;
      /** A name is null if its token was hidden. */
      figures: { uuid: string; name: string | null }[];
      answers: HazardAnswer[];
      wounds?: Wound[];
    }
  // `dealt` is the total of its formula, which need not be its only roll.
  | { kind: "activation"; uuid: string; dealt?: number; undone?: boolean };

export type CardOf<Kind extends CardData["kind"]> = Extract<CardData, { kind: Kind }>;

/** The kinds that have an `undone`. The compiler holds this list to `CardData`. */
const SAYS_UNDONE: { [Card in CardData as "undone" extends keyof Card ? Card["kind"] : never]: true } = {
  award: true,
  level: true,
  receipt: true,
  journey: true,
  activation: true,
};

/** Whether a card stays in the chat when its act is undone, and says so. */
export function saysUndone(card: CardData | undefined): boolean {
  return !!card && card.kind in SAYS_UNDONE;
}

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { "pack-and-pace": { card?: CardData } };
  }
}

/** All its text is plain text. */
export interface Card {
  /** The id for its message, where something has to find that later. */
  id?: string;
  title: string;
  /** What was rolled against what. */
  terms?: string;
  roll?: Roll.Implementation;
  /** Null where nothing says what the roll had to be. */
  success?: boolean | null;
  note?: string;
  /** It is about a hidden item, so it goes at most to the actor's owners and the GM. */
  secret?: boolean;
  /** The GM may have to apply it, so it reaches the GM even under Self Roll. */
  needsGm?: boolean;
  data?: CardData;
  /** Rolls that led up to it, which are shown above it. */
  before?: readonly Card[];
  /** Rolls that follow from it, which are shown below it. */
  after?: readonly Card[];
}

function paragraph(classes: string, text: string | undefined): string {
  return text ? `<p class="${classes}">${foundry.utils.escapeHTML(text)}</p>` : "";
}

function framed(html: string): string {
  return `<div class="pack-and-pace pp-chat">${html}</div>`;
}

function sectionOf({ title, terms, success = null, note }: Card, rollHtml: string = ""): string {
  const verdict = success ? "success" : "failure";
  const parts = [
    paragraph("pp-chat-title", title),
    paragraph("pp-muted", terms),
    rollHtml,
    success === null ? "" : paragraph(`pp-verdict ${verdict}`, t(`Card.${verdict}`)),
    paragraph("pp-chat-note", note),
  ];
  return parts.join("");
}

/** A card that is about several actors, so that none of them is its speaker. Each line is a paragraph. */
export interface GroupCard {
  id: string;
  title: string;
  lines: string[];
  alias: string;
  whisper: string[];
}

export function groupMessage({ id, title, lines, alias, whisper }: GroupCard, card: CardData): Message {
  const parts = [paragraph("pp-chat-title", title), ...lines.map((line) => paragraph("pp-chat-note", line))];
  return messageOf(framed(parts.join("")), { _id: id, speaker: { alias }, whisper, flags: flagsOf(card) });
}

export function flagsOf(card: Partial<CardData>): object {
  return { [SYSTEM_ID]: { card } };
}

/** A card without dice, under the user's roll mode. */
export function plainMessage(
  actor: Actor.Implementation,
  card: Card,
  html: string = sectionOf(card),
): Message {
  const { whisper } = audience();
  if (card.secret && whisper.length === 0)
    whisper.push(...game.users.filter((user) => actor.testUserPermission(user, "OWNER")).map(({ id }) => id));
  if (card.needsGm && whisper.length > 0) whisper.push(...gmIds().filter((id) => !whisper.includes(id)));
  const flags = flagsOf(card.data ?? { kind: "plain" });
  return messageOf(framed(html), { _id: card.id, speaker: speakerOf(actor), whisper, flags });
}

/** A card with its dice, under the user's roll mode. */
export async function cardMessage(actor: Actor.Implementation, card: Card): Promise<Message> {
  const { before = [], after = [] } = card;
  const { blind } = audience();
  const sections = [...before, card, ...after].map(async (each) =>
    sectionOf(each, await each.roll?.render()),
  );
  // Foundry shows a blind roller how many rolls a message has, and a second one would tell them of a hit.
  const rolls = [card, ...before, ...(blind ? [] : after)].flatMap(({ roll }) =>
    roll ? JSON.stringify(roll) : [],
  );
  return {
    ...plainMessage(actor, card, (await Promise.all(sections)).join("<hr>")),
    rolls,
    sound: rolls.length > 0 ? CONFIG.sounds.dice : undefined,
    blind: blind && !!card.roll,
  };
}

/** Adds a last paragraph to a card, for what only the writer knows. */
export function withNote(message: Message, note: string): Message {
  const end = message.content.lastIndexOf("</div>");
  const content =
    message.content.slice(0, end) + inert(paragraph("pp-chat-note", note)) + message.content.slice(end);
  return { ...message, content };
}

export async function postCard(actor: Actor.Implementation, card: Card): Promise<void> {
  await post(await cardMessage(actor, card));
}

export function cardOf({ flags }: { flags?: object }): CardData | undefined {
  return (flags as { [SYSTEM_ID]?: { card?: CardData } } | undefined)?.[SYSTEM_ID]?.card;
}
