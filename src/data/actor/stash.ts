import { type Flag, flag, type NumberOf, optionalNumber } from "../fields.ts";

type Schema = { capacity: NumberOf<true>; lootable: Flag };

/** Players must be able to see into a stash to loot it, and no longer once it is closed. */
function ownershipFor(lootable: boolean): { default: CONST.DOCUMENT_OWNERSHIP_LEVELS } {
  return { default: CONST.DOCUMENT_OWNERSHIP_LEVELS[lootable ? "OBSERVER" : "NONE"] };
}

/** A chest, cart or pile. Players can take from it once the GM has made it `lootable`. */
export class StashData extends foundry.abstract.TypeDataModel<Schema, Actor.Implementation> {
  static override LOCALIZATION_PREFIXES: string[] = ["PACKPACE.Actor"];

  static override defineSchema(): Schema {
    return { capacity: optionalNumber({ min: 0 }), lootable: flag() };
  }

  /** A duplicate keeps its original's ownership, which the GM may have narrowed. */
  protected override async _preCreate(): Promise<void> {
    this.parent.updateSource({ prototypeToken: { actorLink: true } });
    if (this.lootable && !this.parent._stats?.duplicateSource)
      this.parent.updateSource({ ownership: ownershipFor(true) });
  }

  protected override async _preUpdate(changes: object): Promise<void> {
    const lootable = foundry.utils.getProperty(changes, "system.lootable");
    // A form sends the flag with every change, and only the GM may change ownership.
    if (typeof lootable !== "boolean" || lootable === this.lootable || !game.user.isGM) return;
    foundry.utils.mergeObject(changes, { ownership: ownershipFor(lootable) });
  }
}
