import { configOf, CONST, game, globals } from "../core/globals.ts";
import {
  ColorField,
  DocumentIdField,
  FilePathField,
  ObjectField,
  type Schema,
  StringField,
} from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import { ChatMessage } from "./chat-message.ts";
import { baseFields, directoryFields, Document } from "./document.ts";
import { type EmbeddedCollection, EmbeddedCollectionField } from "./embedded.ts";
import type { User } from "./user.ts";

export class Folder extends Document {
  static override documentName = "Folder";
  declare type: string;

  static override defineSchema(): Schema {
    const sorting = new StringField({ initial: "a" });
    return {
      ...directoryFields(),
      type: new StringField({ required: true, blank: false }),
      color: new ColorField(),
      sorting,
    };
  }
  /** In a compendium, these are index entries. */
  get contents(): object[] {
    if (this.compendium) return this.compendium.index.filter(({ folder }) => folder === this.id);
    return game.collections.get(this.type)?.filter((each) => each._source.folder === this.id) ?? [];
  }
}

export class JournalEntry extends Document {
  static override documentName = "JournalEntry";
  declare pages: EmbeddedCollection<JournalEntryPage>;

  static override defineSchema(): Schema {
    return { ...directoryFields(), pages: new EmbeddedCollectionField("JournalEntryPage") };
  }
}

export class JournalEntryPage extends Document {
  static override documentName = "JournalEntryPage";
  declare text: { content?: string };
  declare sort: number;

  static override defineSchema(): Schema {
    const type = new StringField({ initial: "text" });
    return { ...directoryFields(), type, title: new ObjectField(), text: new ObjectField() };
  }
}

export class Macro extends Document {
  static override documentName = "Macro";
  declare type: string;
  declare command: string;
  declare img: string;

  static override defineSchema(): Schema {
    return {
      ...directoryFields(),
      type: new StringField({ required: true, choices: Object.values(CONST.MACRO_TYPES), initial: "chat" }),
      author: new DocumentIdField({ initial: () => game.user.id }),
      img: new FilePathField({ initial: "icons/svg/dice-target.svg" }),
      scope: new StringField({ initial: "global" }),
      command: new StringField({ required: true }),
    };
  }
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

export class Setting extends Document {
  static override documentName = "Setting";
  declare key: string;
  /** JSON. */
  declare value: string;
  declare user: string | null;

  static override defineSchema(): Schema {
    return { ...baseFields(), key: new StringField(), value: new StringField(), user: new DocumentIdField() };
  }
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
