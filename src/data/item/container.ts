import { fieldsWith } from "../../rules/figure/item-fields.ts";
import { CLOSURES, ITEM_DEFAULTS as DEFAULTS, type ItemSystem } from "../../rules/figure/item.ts";
import { isLocked } from "../../rules/inventory/inventory.ts";
import { shutting } from "../../rules/inventory/keys.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { asFigureItem, asItemChanges } from "../adapter.ts";
import { choice, flag, number, optionalNumber, text } from "../fields.ts";
import { gearSchema, isPlanned, ItemModel, type ItemSchema, type UpdateOptions } from "./gear.ts";

export class ContainerData extends ItemModel<ItemSchema<"container">> {
  static override defineSchema(): ItemSchema<"container"> {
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
  protected override checkUpdate(after: Partial<ItemSystem>, options: UpdateOptions): Refusal | null {
    const item = this.parent;
    const editsLock = fieldsWith("lock").some((key) => after[key] !== this._source[key]);
    const isGuarded = !game.user.isGM && !!item.actor && !isPlanned(options);
    return editsLock && isGuarded && isLocked(asFigureItem(item))
      ? refuse("lockIsGms", { name: item.name })
      : super.checkUpdate(after, options);
  }

  /** The tick of Locked tells the truth: ticking it shuts the container, and opening the container clears it. */
  protected override completeUpdate(changes: object, after: Partial<ItemSystem>): void {
    super.completeUpdate(changes, after);
    const { system } = asItemChanges(changes);
    const { locked, opened, closure = DEFAULTS.closure } = after;
    if (!system || !locked || !(opened || closure === "open")) return;
    if (isLocked(asFigureItem(this.parent))) system.locked = false;
    else if (system.locked) Object.assign(system, shutting(closure));
  }
}
