import { allowsMove } from "../commands/movement/check.ts";
import { allowsUndo } from "../commands/movement/undo.ts";
import { withFallback } from "../fallback.ts";
import { combatantOf } from "../queries/movement/budget.ts";

type Implementation = TokenDocument.Implementation;
type PreUpdate = Parameters<TokenDocument["_preUpdate"]>;
type PreUpdateOperation = Parameters<(typeof TokenDocument)["_preUpdateOperation"]>;

const updating = new WeakSet<object>();

/**
 * Whether Foundry is working out the path of an update to this token. Modules call `constrainMovementPath` too,
 * to test for walls, and no argument tells their calls from a move.
 */
export function isAboutToMove(token: Implementation): boolean {
  return updating.has(token);
}

async function whileUpdating<Result>(
  tokens: readonly object[],
  work: () => Promise<Result>,
): Promise<Result> {
  for (const token of tokens) updating.add(token);
  try {
    return await work();
  } finally {
    for (const token of tokens) updating.delete(token);
  }
}

/** The overrides that hold a token to its turn. Foundry may work a path out in either of the first two. */
export class MovingTokenDocument extends TokenDocument {
  protected static override _preUpdateOperation(...args: PreUpdateOperation): Promise<boolean | void> {
    return whileUpdating(args[0], () => super._preUpdateOperation(...args));
  }

  protected override async _preUpdate(...args: PreUpdate): Promise<boolean | void> {
    const [changes, options] = args;
    // An undo also rewinds the history. Only a refusal here is sure to drop that along with the position.
    const isAllowed = (): boolean =>
      !("isUndo" in options && options.isUndo) || allowsUndo(this as Implementation, changes);
    if (!withFallback("Token#_preUpdate", isAllowed, () => true)) return false;
    return whileUpdating([this], () => super._preUpdate(...args));
  }

  protected override async _preUpdateMovement(
    movement: TokenDocument.PreMovementOptions,
    operation: TokenDocument.Database.UpdateOperation,
  ): Promise<boolean | void> {
    // The path is final, and modules' `preMoveToken` hooks come next.
    updating.delete(this);
    if ((await super._preUpdateMovement(movement, operation)) === false) return false;
    return withFallback(
      "Token#_preUpdateMovement",
      () => allowsMove(this as Implementation, movement),
      async () => true,
    );
  }

  /** Foundry records only for the combat that the user is viewing, and a budget must hold whichever that is. */
  protected override _shouldRecordMovementHistory(): boolean {
    const isInCombat = (): boolean => combatantOf(this as Implementation) !== undefined;
    return (
      withFallback("Token#_shouldRecordMovementHistory", isInCombat, () => false) ||
      super._shouldRecordMovementHistory()
    );
  }
}
