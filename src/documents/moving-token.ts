import { allowsMove } from "../commands/movement/check.ts";
import { allowsUndo } from "../commands/movement/undo.ts";
import { withFallback } from "../fallback.ts";
import type { Position } from "../queries/movement/bodies.ts";
import { combatantOf } from "../queries/movement/budget.ts";
import type { Waypoint } from "../queries/movement/waypoints.ts";

type Implementation = TokenDocument.Implementation;
type PreUpdate = Parameters<TokenDocument["_preUpdate"]>;
type PreUpdateOperation = Parameters<(typeof TokenDocument)["_preUpdateOperation"]>;

/** What an update says about one token's move, and no argument of `constrainMovementPath` does. */
export interface PlannedMove {
  /** All of the move, of which Foundry may be working out only the first leg. */
  waypoints: readonly Partial<Waypoint>[];
  /** Where the other tokens of the update will be, as far as their moves are settled. */
  places: Map<Implementation, Position>;
}

const updating = new WeakMap<object, PlannedMove>();

/**
 * Undefined unless Foundry is working out the path of an update to this token. Modules call `constrainMovementPath`
 * too, to test for walls, and no argument tells their calls from a move.
 */
export function plannedMoveOf(token: Implementation): PlannedMove | undefined {
  return updating.get(token);
}

async function whileUpdating<Result>(
  tokens: readonly Pick<Implementation, "id">[],
  operation: object,
  work: () => Promise<Result>,
): Promise<Result> {
  const places = new Map<Implementation, Position>();
  for (const token of tokens) {
    const waypoints: unknown = foundry.utils.getProperty(operation, `movement.${token.id}.waypoints`);
    updating.set(token, { waypoints: Array.isArray(waypoints) ? waypoints : [], places });
  }
  try {
    return await work();
  } finally {
    for (const token of tokens) updating.delete(token);
  }
}

/** The overrides that hold a token to its turn. Foundry may work a path out in either of the first two. */
export class MovingTokenDocument extends TokenDocument {
  protected static override _preUpdateOperation(...args: PreUpdateOperation): Promise<boolean | void> {
    return whileUpdating(args[0], args[1], () => super._preUpdateOperation(...args));
  }

  protected override async _preUpdate(...args: PreUpdate): Promise<boolean | void> {
    const [changes, options] = args;
    // An undo also rewinds the history. Only a refusal here is sure to drop that along with the position.
    const isAllowed = (): boolean =>
      !("isUndo" in options && options.isUndo) || allowsUndo(this as Implementation, changes);
    if (!withFallback("Token#_preUpdate", isAllowed, () => true)) return false;
    return whileUpdating([this], options, () => super._preUpdate(...args));
  }

  protected override async _preUpdateMovement(
    movement: TokenDocument.PreMovementOptions,
    operation: TokenDocument.Database.UpdateOperation,
  ): Promise<boolean | void> {
    // The path is final, and modules' `preMoveToken` hooks come next.
    const places = updating.get(this)?.places;
    updating.delete(this);
    if ((await super._preUpdateMovement(movement, operation)) === false) return false;
    const isAllowed = await withFallback(
      "Token#_preUpdateMovement",
      () => allowsMove(this as Implementation, movement, places),
      async () => true,
    );
    if (isAllowed) places?.set(this as Implementation, movement.destination);
    return isAllowed;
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
