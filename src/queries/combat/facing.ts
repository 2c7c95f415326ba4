import { type Facing, type Layout, snapAngle } from "../../rules/combat/facing.ts";
import { combatRules } from "./rules.ts";

/** Whether it matters which way a token faces. */
export function hasFacing(token: TokenDocument.Implementation): boolean {
  return (
    !!combatRules(null).facing && !!token.actor?.isFigure() && !!combatRules(token.combatant?.parent).facing
  );
}

export function layoutOf({ parent }: TokenDocument.Implementation): Layout {
  const grid = parent?.grid;
  if (!grid || grid.isGridless) return "gridless";
  if (!grid.isHexagonal) return "squares";
  return "columns" in grid && grid.columns ? "hexColumns" : "hexRows";
}

/**
 * A token faces the neighboring cell that is nearest to its rotation, even if its picture is locked upright.
 * The stored rotation is read, since the prepared one lags behind while a token is animated.
 */
export function facingOf(token: TokenDocument.Implementation): Facing {
  const layout = layoutOf(token);
  const prone = token.actor?.statuses.has("prone") ?? false;
  return { angle: snapAngle(token._source.rotation, layout), layout, prone };
}
