import { FilePathField, type Schema } from "../data/fields.ts";
import type { Data } from "../store/protocol.ts";
import { ActiveEffect } from "./active-effect.ts";
import { directoryFields, Document } from "./document.ts";
import {
  DocumentTypeField,
  type EmbeddedCollection,
  EmbeddedCollectionField,
  TypeDataField,
} from "./embedded.ts";
import type { User } from "./user.ts";

export class Item extends Document {
  static override documentName = "Item";
  static DEFAULT_ICON = "icons/svg/item-bag.svg";
  declare type: string;
  declare img: string;
  declare sort: number;
  declare effects: EmbeddedCollection<ActiveEffect>;

  static override defineSchema(): Schema {
    return {
      ...directoryFields(),
      type: new DocumentTypeField("Item"),
      img: new FilePathField({ initial: (data: Data) => this.getDefaultArtwork(data).img }),
      system: new TypeDataField("Item"),
      effects: new EmbeddedCollectionField("ActiveEffect"),
    };
  }
  static getDefaultArtwork(_data?: Data): { img: string } {
    return { img: this.DEFAULT_ICON };
  }

  get actor(): Document | null {
    return this.parent;
  }
  get isOwned(): boolean {
    return this.isEmbedded;
  }
  get transferredEffects(): ActiveEffect[] {
    return this.effects.filter((effect) => effect.transfer);
  }
  getRollData(): unknown {
    return this.system;
  }

  /** Foundry stamps the start on each transferred effect of an item that lands on an actor. */
  override async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (!this.actor || this.transferredEffects.length === 0) return;
    const stamp = { start: ActiveEffect.getEffectStart() };
    this.updateSource({ effects: this.transferredEffects.map(({ id }) => ({ _id: id, ...stamp })) });
  }
}
