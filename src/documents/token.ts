import { leavePiles } from "./inventory/ground.ts";
import { combatantOf } from "./movement/budget.ts";
import { allowsMove } from "./movement/check.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Token: typeof PackTokenDocument;
  }
}

export class PackTokenDocument extends TokenDocument {
  protected override async _preUpdateMovement(
    movement: TokenDocument.PreMovementOptions,
    operation: TokenDocument.Database.UpdateOperation,
  ): Promise<boolean | void> {
    return (await super._preUpdateMovement(movement, operation)) !== false && allowsMove(this, movement);
  }

  /** Foundry records only for the combat that the user is viewing, and a budget must hold whichever that is. */
  protected override _shouldRecordMovementHistory(): boolean {
    return combatantOf(this) !== undefined || super._shouldRecordMovementHistory();
  }

  /** What a token put on the ground must outlast it. */
  protected static override async _preDeleteOperation(
    documents: TokenDocument.Implementation[],
    operation: TokenDocument.Database.Delete,
    user: User.Implementation,
  ): Promise<boolean | void> {
    if ((await super._preDeleteOperation(documents, operation, user)) === false) return false;
    for (const token of documents) if (!(await leavePiles(token))) return false;
  }
}
