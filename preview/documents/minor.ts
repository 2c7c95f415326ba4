import { configOf, CONST, game, globals } from "../core/globals.ts";
import * as fields from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import { ChatMessage } from "./chat-message.ts";
import { defineDocument, directoryFields } from "./document.ts";
import { EmbeddedCollectionField } from "./embedded.ts";
import type { User } from "./user.ts";

const BaseFolder = defineDocument("Folder", () => ({
  ...directoryFields(),
  type: new fields.StringField({ required: true, blank: false }),
  color: new fields.ColorField(),
  sorting: new fields.StringField({ initial: "a" }),
}));

export class Folder extends BaseFolder {
  /** In a compendium, these are index entries. */
  get contents(): object[] {
    if (this.compendium) return this.compendium.index.filter(({ folder }) => folder === this.id);
    return game.collections.get(this.type)?.filter((each) => each._source.folder === this.id) ?? [];
  }
}

const BaseJournalEntry = defineDocument("JournalEntry", () => ({
  ...directoryFields(),
  pages: new EmbeddedCollectionField<JournalEntryPage>("JournalEntryPage"),
}));

export class JournalEntry extends BaseJournalEntry {}

const BaseJournalEntryPage = defineDocument("JournalEntryPage", () => ({
  ...directoryFields(),
  type: new fields.StringField({ initial: "text" }),
  title: new fields.ObjectField(),
  text: new fields.ObjectField<{ content?: string }>(),
}));

export class JournalEntryPage extends BaseJournalEntryPage {
  declare sort: number;
}

const BaseMacro = defineDocument("Macro", () => ({
  ...directoryFields(),
  type: new fields.StringField({
    required: true,
    choices: Object.values(CONST.MACRO_TYPES),
    initial: "chat",
  }),
  author: new fields.DocumentIdField({ initial: () => game.user.id }),
  img: new fields.FilePathField({ initial: "icons/svg/dice-target.svg" }),
  scope: new fields.StringField({ initial: "global" }),
  command: new fields.StringField({ required: true }),
}));

export class Macro extends BaseMacro {
  override canUserModify(user: User, action: Write["action"]): boolean {
    return action === "create" || this.testUserPermission(user, "OWNER");
  }

  async execute(scope: Data = {}): Promise<unknown> {
    if (this.type === "chat") return configOf("ChatMessage").documentClass.create({ content: this.command });
    const speaker = ChatMessage.getSpeaker(scope);
    const token = game.scenes.get(speaker.scene)?.tokens.get(speaker.token)?.object ?? null;
    const actor = ChatMessage.getSpeakerActor(speaker);
    const names = { ...globals, speaker, actor, token, character: game.user.character, scope, ...scope };
    const AsyncFunction = (async (): Promise<void> => {}).constructor as FunctionConstructor;
    return new AsyncFunction(...Object.keys(names), `{${this.command}\n}`).apply(
      this,
      Object.values(names),
    ) as unknown;
  }
}

const BaseSetting = defineDocument("Setting", () => ({
  key: new fields.StringField(),
  /** JSON. */
  value: new fields.StringField(),
  user: new fields.DocumentIdField(),
}));

export class Setting extends BaseSetting {
  override canUserModify(user: User): boolean {
    return user.isGM || this.user === user.id;
  }
  override _onCreate(data: Data, options: Data, userId: string): void {
    this._onUpdate(data, options, userId);
  }
  override _onUpdate(_changed: Data, options: Data, userId: string): void {
    if ((this.user ?? game.user.id) === game.user.id) game.settings.changed(this.key, options, userId);
  }
}
