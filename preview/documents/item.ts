import * as fields from "../data/fields.ts";
import type { Data } from "../store/protocol.ts";
import { ActiveEffect } from "./active-effect.ts";
import { defineDocument, directoryFields, type Document } from "./document.ts";
import { EmbeddedCollectionField, typeFields } from "./embedded.ts";
import type { User } from "./user.ts";

const defaultImage = (data: Data): string => (Item.implementation as typeof Item).getDefaultArtwork(data).img;

const BaseItem = defineDocument("Item", () => ({
  ...directoryFields(),
  ...typeFields("Item"),
  img: new fields.FilePathField({ initial: defaultImage }),
  effects: new EmbeddedCollectionField<ActiveEffect>("ActiveEffect"),
}));

export class Item extends BaseItem {
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static getDefaultArtwork(_data?: Data): { img: string } {
    return { img: this.DEFAULT_ICON };
  }

  get actor(): Document | null {
    return this.parent;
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
