import { report } from "../../notify.ts";
import { type Closure, CLOSURES, ITEM_DEFAULTS as DEFAULTS } from "../../rules/figure/item.ts";
import { isLocked } from "../../rules/inventory/inventory.ts";
import { refuse } from "../../rules/refusal.ts";
import { asFigureItem, asItemChanges } from "../adapter.ts";
import {
  type Choice,
  choice,
  type Flag,
  flag,
  number,
  type NumberOf,
  optionalNumber,
  type Text,
  text,
} from "../fields.ts";
import { type GearSchema, gearSchema, ItemModel } from "./gear.ts";

type Schema = GearSchema & {
  closure: Choice<Closure>;
  opened: Flag;
  capacity: NumberOf<true>;
  fixedMass: NumberOf<true>;
  openActions: NumberOf<false>;
  lockDice: NumberOf<true>;
  keyName: Text;
  locked: Flag;
};

/** An edit to any of these would get around a lock. */
export const LOCK_FIELDS = ["closure", "opened", "lockDice", "keyName", "locked"] as const;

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
      keyName: text(DEFAULTS.keyName),
      locked: flag(DEFAULTS.locked),
    };
  }

  /** A player gets past a lock by its key or by a roll. Both are planned changes, which carry `packAndPaceCount`. */
  protected override async _preUpdate(changes: object, options: object = {}): Promise<boolean | void> {
    const { system } = asItemChanges(changes);
    const item = this.parent;
    const editsLock = LOCK_FIELDS.some((key) => system?.[key] !== undefined && system[key] !== this[key]);
    const isGuarded = !game.user.isGM && !!item.actor && !("packAndPaceCount" in options);
    if (editsLock && isGuarded && isLocked(asFigureItem(item)))
      return report(refuse("lockIsGms", { name: item.name })).ok;
    return super._preUpdate(changes);
  }
}
