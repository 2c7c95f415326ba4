import { fieldsWith } from "../../rules/figure/item-fields.ts";
import { ITEM_DEFAULTS as DEFAULTS, type ItemSystem } from "../../rules/figure/item.ts";
import { isLocked } from "../../rules/inventory/inventory.ts";
import { shutting } from "../../rules/inventory/keys.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { asFigureItem, asItemChanges } from "../adapter.ts";
import { isPlanned, ItemModel, type UpdateOptions } from "./gear.ts";
import { itemSchema, type ItemSchema } from "./schema.ts";

export class ContainerData extends ItemModel<ItemSchema<"container">> {
  static override defineSchema(): ItemSchema<"container"> {
    return itemSchema("container");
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
