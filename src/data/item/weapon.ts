import { ITEM_DEFAULTS as DEFAULTS } from "../../rules/figure/item.ts";
import { type Flag, flag, type Text, text } from "../fields.ts";
import { type GearSchema, gearSchema, ItemModel } from "./gear.ts";

type Schema = GearSchema & { attack: Text; damage: Text; twoHanded: Flag; thrown: Flag; ammunition: Text };

export class WeaponData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      ...gearSchema(),
      attack: text(),
      damage: text("1d6"),
      twoHanded: flag(DEFAULTS.twoHanded),
      thrown: flag(DEFAULTS.thrown),
      ammunition: text(DEFAULTS.ammunition),
    };
  }
}
