import { tellOfLimit } from "../commands/movement/notice.ts";
import { noteSurprise } from "../commands/movement/undo.ts";
import { setting } from "../data/settings.ts";
import { plannedMoveOf } from "../documents/moving-token.ts";
import { orElse } from "../fallback.ts";
import { budgetFor, isExempt } from "../queries/movement/budget.ts";
import { noteLeg } from "../queries/movement/crowd.ts";
import { shorten } from "../queries/movement/stop.ts";
import {
  arrivesAt,
  type ConstrainOptions,
  type PathTools,
  type Waypoint,
  waypointsAfter,
  withTerrain,
} from "../queries/movement/waypoints.ts";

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
      const crowd = { places: planned.places, onward };
      const short = shorten(budget, path, constrain, crowd);
      if (!short) return null;
      // A move that is cut to nothing reaches no later hook, so this is the only place to say why.
      tellOfLimit(budget, "stopped", short.obstruction);
      const end = shorten(budget, path, constrain, { ...crowd, seenOnly: true })?.path.at(-1);
      if (!end || !arrivesAt(short.path, end)) noteSurprise(this.document, short.path.length > 1);
      if (short.path.length === 1) noteLeg(this.document, true);
      return short.path;
    };
    const short = orElse("Token#constrainMovementPath", cut, null);
    return short ? [short, true] : result;
  }
}
