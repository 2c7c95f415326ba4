import { cutToLimit } from "../commands/movement/check.ts";
import { setting } from "../data/settings.ts";
import { plannedMoveOf } from "../documents/moving-token.ts";
import { orElse } from "../fallback.ts";
import { budgetFor, isExempt } from "../queries/movement/budget.ts";
import { type ConstrainOptions, type PathTools, withTerrain } from "../queries/movement/terrain.ts";
import { type Waypoint, waypointsAfter } from "../queries/movement/waypoints.ts";

// The published types lack some of the path methods, and mistype the waypoints of the others.
const BaseToken = foundry.canvas.placeables.Token as unknown as new () => PathTools & {
  document: TokenDocument.Implementation;
};

export class PackToken extends BaseToken {
  /**
   * Ends a move on the last cell that the token can pay for and get to. A preview is left whole, so that the ruler can
   * show what lies beyond, and so are a module's test of a path, an undo and a move that ignores cost.
   */
  override constrainMovementPath(
    waypoints: Waypoint[],
    options: ConstrainOptions = {},
  ): [Waypoint[], boolean] {
    const result = super.constrainMovementPath(waypoints, options);
    const planned = plannedMoveOf(this.document);
    if (options.preview || options.ignoreCost || !planned) return result;
    const [path, wasConstrained] = result;
    const constrain = (way: Waypoint[]): Waypoint[] => super.constrainMovementPath(way, options)[0];
    const onward = (): Waypoint[] => {
      // Foundry drops the rest of a move once a leg of it is constrained.
      const rest = wasConstrained ? [] : waypointsAfter(path, planned.waypoints);
      const filled = this.document.getCompleteMovementPath([...path.slice(-1), ...rest]);
      return constrain(withTerrain(this.document, filled)).slice(1);
    };
    const cut = (): Waypoint[] | null => {
      const budget = setting("movementLimit") === "enforce" ? budgetFor(this.document) : null;
      if (!budget || isExempt(budget)) return null;
      return cutToLimit(budget, path, constrain, { places: planned.places, onward });
    };
    const short = orElse("Token#constrainMovementPath", cut, null);
    return short ? [short, true] : result;
  }
}
