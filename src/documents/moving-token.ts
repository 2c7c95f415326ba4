import { allowsMove } from "../commands/movement/check.ts";
import { allowsUndo } from "../commands/movement/undo.ts";
import { isOwnWrite } from "../data/own-write.ts";
import { orElse, withFallback } from "../fallback.ts";
import { combatantOf } from "../queries/movement/budget.ts";
import type { Waypoint } from "../queries/movement/waypoints.ts";
import type { Position } from "../queries/space/bodies.ts";
import { getOrAdd } from "../rules/get-or-add.ts";

type Implementation = TokenDocument.Implementation;
type PreUpdate = Parameters<TokenDocument["_preUpdate"]>;
type PreUpdateOperation = Parameters<(typeof TokenDocument)["_preUpdateOperation"]>;

/** What an update says about one token's move, and no argument of `constrainMovementPath` does. */
export interface PlannedMove {
  /** All of the move, of which Foundry may be working out only the first leg. */
  waypoints: readonly Partial<Waypoint>[];
  /** Where the other tokens of the update will be, as far as their moves have been checked. */
  places: Map<Implementation, Position>;
}

/** The moves of one update. */
interface Batch {
  places: PlannedMove["places"];
  /** The last check that has begun. Each waits for the one before it, so that it knows where that token ends. */
  checked: Promise<boolean>;
}

const updating = new WeakMap<object, PlannedMove>();
/** The tokens whose latest move is a drag or a press of the keys, until their update has asked. */
const movedByHand = new WeakSet<object>();
const batches = new WeakMap<object, Batch>();

/** Foundry hands each token of an update the same options, or a copy that has the same `movement`. */
function batchOf(operation: object): Batch {
  const key = (foundry.utils.getProperty(operation, "movement") as object | undefined) ?? operation;
  return getOrAdd(batches, key, { places: new Map(), checked: Promise.resolve(true) });
}

/**
 * Undefined unless Foundry is working out the path of a new move of this token. Modules call `constrainMovementPath`
 * too, to test for walls, and no argument tells their calls from a move.
 */
export function plannedMoveOf(token: Implementation): PlannedMove | undefined {
  return updating.get(token);
}

/** Ask once, after Foundry has worked out the update's movement. */
export function isMovedByHand(token: Implementation, changes: object): boolean {
  return movedByHand.delete(token) && ("x" in changes || "y" in changes);
}

export function isUndo(operation: object = {}): boolean {
  return "isUndo" in operation && !!operation.isUndo;
}

async function whileUpdating<Result>(
  tokens: readonly Pick<Implementation, "id">[],
  operation: object,
  work: () => Promise<Result>,
): Promise<Result> {
  const { places } = batchOf(operation);
  // An undo goes back whatever the way costs.
  for (const token of isUndo(operation) ? [] : tokens) {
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
      !isUndo(options) || isOwnWrite(options) || allowsUndo(this as Implementation, changes);
    if (!orElse("Token#_preUpdate", isAllowed, true)) return false;
    return whileUpdating([this], options, () => super._preUpdate(...args));
  }

  protected override async _preUpdateMovement(
    movement: TokenDocument.PreMovementOptions,
    operation: TokenDocument.Database.UpdateOperation,
  ): Promise<boolean | void> {
    // The path is final, and modules' `preMoveToken` hooks come next.
    updating.delete(this);
    if (["dragging", "keyboard"].includes(movement.method)) movedByHand.add(this);
    else movedByHand.delete(this);
    if ((await super._preUpdateMovement(movement, operation)) === false) return false;
    if (isOwnWrite(operation)) return true;
    const [token, batch] = [this as Implementation, batchOf(operation)];
    const check = async (): Promise<boolean> => {
      const ours = (): Promise<boolean> => allowsMove(token, movement, batch.places);
      const isAllowed = await withFallback("Token#_preUpdateMovement", ours, async () => true);
      if (isAllowed) batch.places.set(token, movement.destination);
      return isAllowed;
    };
    return (batch.checked = batch.checked.then(check));
  }

  /** Foundry records only for the combat that the user is viewing, and a budget must hold whichever that is. */
  protected override _shouldRecordMovementHistory(): boolean {
    const isInCombat = (): boolean => combatantOf(this as Implementation) !== undefined;
    return (
      orElse("Token#_shouldRecordMovementHistory", isInCombat, false) || super._shouldRecordMovementHistory()
    );
  }
}
