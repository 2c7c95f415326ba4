import { cleanStrictly } from "../apps/clean.ts";
import { enrichHTML } from "../apps/enrich.ts";
import { CONFIG, CONST, game, globals } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { escapeHTML, getProperty } from "../core/utils.ts";
import * as fields from "../data/fields.ts";
import { applyMode, modeIn } from "../dice/modes.ts";
import { Roll } from "../dice/roll.ts";
import type { Data, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import { baseFields, Document } from "./document.ts";
import { DocumentTypeField, TypeDataField } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

class RollField extends fields.StringField {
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

export class ChatMessage extends Document {
  static override documentName = "ChatMessage";
  declare author: User | null;
  declare content: string;
  declare flavor: string;
  declare speaker: Speaker;
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Roll[];

  static override defineSchema(): fields.Schema {
    const { DocumentIdField: Id, NumberField, StringField, ArrayField } = fields;
    return {
      ...baseFields(),
      type: new DocumentTypeField("ChatMessage", ["base"]),
      system: new TypeDataField("ChatMessage"),
      style: new NumberField({ initial: 0, choices: Object.values(CONST.CHAT_MESSAGE_STYLES) }),
      author: new Id({ initial: () => game.user.id }),
      timestamp: new NumberField({ initial: () => Date.now() }),
      flavor: new fields.HTMLField(),
      content: new fields.HTMLField(),
      speaker: new fields.SchemaField({
        scene: new Id(),
        actor: new Id(),
        token: new Id(),
        alias: new StringField(),
      }),
      whisper: new ArrayField(new Id()),
      blind: new fields.BooleanField(),
      rolls: new ArrayField(new RollField()),
      sound: new fields.FilePathField(),
    };
  }

  static getSpeaker(
    given: { actor?: Actor | null; token?: TokenDocument | null; alias?: string } = {},
  ): Speaker {
    const controlled = getProperty(globals, "canvas.tokens.controlled.0.document") as
      | TokenDocument
      | undefined;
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
  static getWhisperRecipients(name: string): User[] {
    return game.users.filter((user) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  get alias(): string {
    return this.speaker.alias ?? this.author?.name ?? "";
  }
  get speakerActor(): Actor | null {
    return ChatMessage.getSpeakerActor(this.speaker);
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
      rolls?.join("") ?? (await enrichHTML(this.content, { secrets: this.speakerActor?.isOwner }));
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
