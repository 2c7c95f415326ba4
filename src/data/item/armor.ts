import { ITEM_DEFAULTS as DEFAULTS } from "../../rules/figure/item.ts";
import { type Flag, flag, number, type NumberOf, optionalNumber } from "../fields.ts";
import { type GearSchema, gearSchema, ItemModel } from "./gear.ts";

type Schema = GearSchema & {
  armorPenalty: NumberOf<false>;
  dexPenalty: NumberOf<true>;
  shield: Flag;
  protection: NumberOf<false>;
};

export class ArmorData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      ...gearSchema(),
      armorPenalty: number(DEFAULTS.armorPenalty, { max: 0, whole: true }),
      dexPenalty: optionalNumber({ max: 0, whole: true }),
      shield: flag(DEFAULTS.shield),
      protection: number(DEFAULTS.protection, { min: 0, whole: true }),
    };
  }
}
