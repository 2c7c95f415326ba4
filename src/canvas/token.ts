import { tellOfLimit } from "../commands/movement/notice.ts";
import { movementLimit } from "../data/movement-settings.ts";
import { isAboutToMove } from "../documents/moving-token.ts";
import { withFallback } from "../fallback.ts";
import { budgetFor, isExempt } from "../queries/movement/budget.ts";
import { shorten } from "../queries/movement/stop.ts";
import type { ConstrainOptions, PathTools, Waypoint } from "../queries/movement/waypoints.ts";

// The published types lack some of the path methods, and mistype the waypoints of the others.
const BaseToken = foundry.canvas.placeables.Token as unknown as new () => PathTools & {
  document: TokenDocument.Implementation;
};

export class PackToken extends BaseToken {
  /**
   * Ends a move on the last cell that the token can pay for. A preview is left whole, so that the ruler can
   * show what lies beyond, and so are a module's test of a path and a move that ignores cost, such as an undo.
   */
  override constrainMovementPath(
    waypoints: Waypoint[],
    options: ConstrainOptions = {},
  ): [Waypoint[], boolean] {
    const result = super.constrainMovementPath(waypoints, options);
    if (options.preview || options.ignoreCost || !isAboutToMove(this.document)) return result;
    const cut = (): Waypoint[] | null => {
      const budget = movementLimit() === "enforce" ? budgetFor(this.document) : null;
      if (!budget || isExempt(budget)) return null;
      const short = shorten(budget, result[0], (path) => super.constrainMovementPath(path, options)[0]);
      // A move that is cut to nothing reaches no later hook, so this is the only place to say why.
      if (short) tellOfLimit(budget, "stopped");
      return short;
    };
    const short = withFallback("Token#constrainMovementPath", cut, () => null);
    return short ? [short, true] : result;
  }
}
