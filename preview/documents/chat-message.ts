import { cleanStrictly } from "../apps/clean.ts";
import { enrichHTML } from "../apps/enrich.ts";
import { CONFIG, CONST, game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { escapeHTML } from "../core/utils.ts";
import * as fields from "../data/fields.ts";
import { applyMode, modeIn } from "../dice/modes.ts";
import { Roll } from "../dice/roll.ts";
import { canvas } from "../map/canvas.ts";
import type { Data, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import { defineDocument } from "./document.ts";
import { typeFields } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

class RollField extends fields.StringField<Roll> {
  protected override _cast(value: unknown): string {
    return typeof value === "string" ? value : JSON.stringify(value);
  }
  override initialize(json: string): Roll {
    const data = JSON.parse(json) as Data;
    const cls = (CONFIG.Dice.rolls as (typeof Roll)[]).find(({ name }) => name === data.class);
    if (!cls) throw new Error(`Unable to recreate ${data.class as string} instance from provided data`);
    return cls.fromData(data);
  }
}

const BaseChatMessage = defineDocument("ChatMessage", () => ({
  ...typeFields("ChatMessage", ["base"]),
  style: new fields.NumberField({ initial: 0, choices: Object.values(CONST.CHAT_MESSAGE_STYLES) }),
  author: new fields.DocumentIdField<User>({ initial: () => game.user.id }),
  timestamp: new fields.NumberField({ initial: () => Date.now() }),
  flavor: new fields.HTMLField(),
  content: new fields.HTMLField(),
  speaker: new fields.SchemaField({
    scene: new fields.DocumentIdField(),
    actor: new fields.DocumentIdField(),
    token: new fields.DocumentIdField(),
    alias: new fields.StringField(),
  }),
  whisper: new fields.ArrayField(new fields.DocumentIdField()),
  blind: new fields.BooleanField(),
  rolls: new fields.ArrayField(new RollField()),
  sound: new fields.FilePathField(),
}));

export class ChatMessage extends BaseChatMessage {
  static getSpeaker(
    given: { actor?: Actor | null; token?: TokenDocument | null; alias?: string } = {},
  ): Speaker {
    const controlled = canvas.tokens?.controlled[0]?.document;
    const ofActor =
      given.actor?.token ?? (given.actor?.getActiveTokens(true, true)[0] as TokenDocument | undefined);
    const token = given.token ?? (given.actor ? ofActor : controlled);
    const actor = given.actor ?? token?.actor ?? game.user.character;
    const alias = given.alias ?? token?.name ?? actor?.name ?? game.user.name;
    return {
      scene: (token?.parent ?? game.scenes.viewed)?.id ?? null,
      actor: actor?.id ?? null,
      token: token?.id ?? null,
      alias,
    };
  }
  static getSpeakerActor({ scene, token, actor }: Speaker): Actor | null {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  get alias(): string {
    return this.speaker.alias ?? this.author?.name ?? "";
  }
  get isAuthor(): boolean {
    return this.author === game.user;
  }
  get isRoll(): boolean {
    return this.rolls.length > 0;
  }
  /** A whispered roll is listed for everyone, with its content hidden. */
  override get visible(): boolean {
    return this.whisper.length === 0 || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }
  get isContentVisible(): boolean {
    if (!this.isRoll || this.whisper.length === 0) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  override prepareBaseData(): void {
    this.author = game.users.get(this._source.author as string) ?? null;
  }
  override getUserLevel(user: User): number {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[this._source.author === user.id ? "OWNER" : "NONE"];
  }
  override canUserModify(user: User, _action: Write["action"]): boolean {
    return this.testUserPermission(user, "OWNER");
  }

  override async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const mode = modeIn(options);
    const { whisper, blind } = mode ? applyMode(this.toObject(), mode) : this;
    const content = await enrichHTML(cleanStrictly(this.content, "a chat message"), {
      documents: false,
      secrets: true,
    });
    this.updateSource({ whisper, blind, content });
  }

  async renderHTML(): Promise<HTMLElement> {
    const isPrivate = !this.isContentVisible;
    const showsRolls = this.isRoll && (isPrivate || !this.content.includes("<"));
    const rolls = showsRolls
      ? await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))
      : undefined;
    const content =
      rolls?.join("") ??
      (await enrichHTML(this.content, { secrets: ChatMessage.getSpeakerActor(this.speaker)?.isOwner }));
    const flavor = isPrivate
      ? `${escapeHTML(this.author?.name)} privately rolled some dice`
      : cleanStrictly(this.flavor, "a flavor text");
    const to = this.whisper.map((id) => game.users.get(id)?.name).join(", ");
    const html = document.createElement("li");
    html.className = `chat-message message flexcol${to ? " whisper" : ""}${this.blind ? " blind" : ""}`;
    html.dataset.messageId = this.id;
    html.innerHTML = `<header class="message-header flexrow">
      <h4 class="message-sender" aria-level="2">${escapeHTML(isPrivate ? this.author?.name : this.alias)}</h4>
      ${to && `<span class="whisper-to">To: ${escapeHTML(to)}</span>`}${flavor && `<span class="flavor-text">${flavor}</span>`}
      </header><div class="message-content">${content}</div>`;
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject() });
    return html;
  }
}
