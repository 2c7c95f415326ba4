import { asFigureItem, isItem } from "../data/adapter.ts";
import { isGear, isInUse, quantityOf, storedPlace } from "../rules/figure/item.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    ActiveEffect: typeof PackEffect<ActiveEffect.SubType>;
  }
}

export class PackEffect<
  SubType extends ActiveEffect.SubType = ActiveEffect.SubType,
> extends ActiveEffect<SubType> {
  /** The effects of gear apply only while it is worn or held. Those of a skill always do. */
  override get isSuppressed(): boolean {
    if (super.isSuppressed) return true;
    if (!isItem(this.parent) || !this.parent.actor) return false;
    const item = asFigureItem(this.parent);
    return isGear(item) && (quantityOf(item) === 0 || !isInUse(item, storedPlace(item)));
  }
}
