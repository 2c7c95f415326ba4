import { isItem } from "../data/adapter.ts";
import { orElse, orSkip } from "../fallback.ts";
import { effectDataOf, effectLengthOf, isDormant, startOn } from "../queries/effects.ts";

export class PackEffect<
  SubType extends ActiveEffect.SubType = ActiveEffect.SubType,
> extends ActiveEffect<SubType> {
  override get isSuppressed(): boolean {
    return super.isSuppressed || orElse("ActiveEffect#isSuppressed", () => isDormant(this), false);
  }

  /**
   * Foundry waits for the turn of whoever was up as an effect began, and in the movement phase nobody is. So
   * `timeEffects` ends the effects that have a length. An effect that an item only gives to others never expires on it.
   */
  override isExpiryEvent(event: string, context?: object): boolean {
    const isOurs = (): boolean => !!effectLengthOf(this) || (isItem(this.parent) && !this.transfer);
    if (orElse("ActiveEffect#isExpiryEvent", isOurs, false)) return false;
    return super.isExpiryEvent(event, context);
  }

  /** Foundry starts an effect as it is created, so one that is given a duration later would be over at once. */
  protected override _preUpdate(...args: Parameters<ActiveEffect["_preUpdate"]>): Promise<boolean | void> {
    const [changes] = args;
    orSkip("ActiveEffect#_preUpdate", () => {
      const isTimed = typeof foundry.utils.getProperty(changes, "duration.value") === "number";
      if (isTimed && effectDataOf(this).duration.value === null && this.actor)
        Object.assign(changes, { start: startOn(this.actor) });
    });
    return super._preUpdate(...args);
  }
}
