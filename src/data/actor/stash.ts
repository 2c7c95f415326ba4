import { orSkip } from "../../fallback.ts";
import {
  SHOP_DEFAULTS,
  type ShopTerms,
  STASH_DEFAULTS,
  type StashSystem,
} from "../../rules/figure/figure.ts";
import {
  flag,
  listOf,
  number,
  optionalGroup,
  optionalNumber,
  type SchemaOf,
  text,
  type Whole,
} from "../fields.ts";
import { asPlainUpdate } from "../operators.ts";

type Schema = SchemaOf<
  Whole<StashSystem> & { lootable: boolean; bodyMass: number; bearers: { id: string }[] }
>;

/** Players must be able to see into a stash to loot it, and no longer once it is closed. */
function ownershipFor(lootable: boolean): { default: CONST.DOCUMENT_OWNERSHIP_LEVELS } {
  return { default: CONST.DOCUMENT_OWNERSHIP_LEVELS[lootable ? "OBSERVER" : "NONE"] };
}

/** A chest, cart, pile or shop. Once the GM has made it `lootable`, players can take from it or, at a shop, trade. */
export class StashData extends foundry.abstract.TypeDataModel<Schema, Actor.Implementation> {
  static override LOCALIZATION_PREFIXES: string[] = ["PACKPACE.Actor"];

  static override defineSchema(): Schema {
    return {
      capacity: optionalNumber({ min: 0 }),
      lootable: flag(),
      bodyMass: number(STASH_DEFAULTS.bodyMass, { min: 0 }),
      haul: number(STASH_DEFAULTS.haul, { min: 0, max: 10 }),
      wheels: flag(),
      bearers: listOf<{ id: string }>({ id: text() }),
      shop: optionalGroup<ShopTerms>({
        sellsAt: number(SHOP_DEFAULTS.sellsAt, { min: 0 }),
        buysAt: number(SHOP_DEFAULTS.buysAt, { min: 0 }),
        endless: flag(SHOP_DEFAULTS.endless),
      }),
    };
  }

  /** A duplicate keeps its original's ownership, which the GM may have narrowed. */
  protected override async _preCreate(): Promise<void> {
    orSkip("StashData#_preCreate", () => {
      this.parent.updateSource({ prototypeToken: { actorLink: true } });
      if (this.lootable && !this.parent._stats?.duplicateSource)
        this.parent.updateSource({ ownership: ownershipFor(true) });
    });
  }

  protected override async _preUpdate(changes: object): Promise<void> {
    orSkip("StashData#_preUpdate", () => asPlainUpdate(changes, () => this.followLootable(changes)));
  }

  private followLootable(changes: object): void {
    const lootable = foundry.utils.getProperty(changes, "system.lootable");
    // A form sends the flag with every change, and only the GM may change ownership.
    if (typeof lootable !== "boolean" || lootable === this.lootable || !game.user.isGM) return;
    foundry.utils.mergeObject(changes, { ownership: ownershipFor(lootable) });
  }
}
