import { type Closure, CLOSURES, ITEM_DEFAULTS as DEFAULTS } from "../../rules/figure/item.ts";
import { type Choice, choice, type Flag, flag, number, type NumberOf, optionalNumber } from "../fields.ts";
import { type GearSchema, gearSchema, ItemModel } from "./gear.ts";

type Schema = GearSchema & {
  closure: Choice<Closure>;
  opened: Flag;
  capacity: NumberOf<true>;
  fixedMass: NumberOf<true>;
  openActions: NumberOf<false>;
  lockDice: NumberOf<true>;
  locked: Flag;
};

export class ContainerData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      ...gearSchema(),
      closure: choice(CLOSURES, DEFAULTS.closure, "Closure"),
      opened: flag(DEFAULTS.opened),
      capacity: optionalNumber({ min: 0 }),
      fixedMass: optionalNumber({ min: 0 }),
      openActions: number(DEFAULTS.openActions, { min: 1, max: 1000, whole: true }),
      lockDice: optionalNumber({ min: 1, max: 20, whole: true }),
      locked: flag(DEFAULTS.locked),
    };
  }
}
