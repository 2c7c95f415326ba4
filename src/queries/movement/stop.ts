import { activeRuleset } from "../../data/ruleset-setting.ts";
import { fits } from "../../rules/movement/allowance.ts";
import { unitWorth } from "../../rules/movement/scale.ts";
import type { TokenBudget } from "./budget.ts";
import { type CostedStep, costPathAfter } from "./path-cost.ts";
import { arrivesAt, samePoint, type Waypoint, withTerrain } from "./waypoints.ts";

/** Positions are whole pixels, so without a grid a path that is split or cut measures a little long. */
function slackOf({ token, scale }: TokenBudget): number {
  const grid = token.parent?.grid;
  if (!grid?.isGridless) return 0;
  return ((2 * grid.distance) / grid.size) * unitWorth(grid, scale, activeRuleset().metric);
}

/** Whether a step is within a limit. The ruler, the stop and the last check before a move all ask this. */
export function isWithin(
  budget: TokenBudget,
  { free, total, waypoint }: CostedStep,
  limit: number = budget.allowance,
): boolean {
  if (!free) return !budget.barred && fits(total, limit + slackOf(budget));
  // Off its turn a figure can be pushed, but cannot choose to teleport.
  const { teleport, measure } = CONFIG.Token.movement.actions[waypoint.action] ?? {};
  return budget.status !== "offTurn" || !teleport || measure === false;
}

/** Where there is no cell to stop in, the very point at which a path reaches a limit. Null if it never passes it. */
export function pointAtLimit(
  budget: TokenBudget,
  costedSteps: readonly CostedStep[],
  limit: number = budget.allowance,
): Waypoint | null {
  const over = costedSteps.findIndex((costed) => !isWithin(budget, costed, limit));
  const [last, next] = [costedSteps[over - 1], costedSteps[over]];
  if (!last || !next) return null;
  // A Zone is entered whole or not at all.
  const share = next.zone || next.free ? 0 : Math.max(0, (limit - last.total) / next.amount + 1e-9);
  const [from, to] = [last.waypoint, next.waypoint];
  return {
    ...to,
    x: from.x + Math.trunc((to.x - from.x) * share),
    y: from.y + Math.trunc((to.y - from.y) * share),
    elevation: from.elevation + Math.trunc((to.elevation - from.elevation) * share * 100) / 100,
  };
}

/** A border of terrain lies between cells, and a token must not be left standing on one. */
function inCell({ token }: TokenBudget, waypoint: Waypoint): Waypoint {
  const { x, y } = waypoint.explicit ? waypoint : token.getSnappedPosition(waypoint);
  return { ...waypoint, x, y };
}

/** Foundry splits a move at the border of a Region that listens for tokens, so a later leg can start between cells. */
function isBetweenCells(budget: TokenBudget, origin: Waypoint): boolean {
  const isUnderWay = (budget.token.movement?.pending.waypoints.length ?? 0) > 0;
  const { explicit = false } = budget.token.movementHistory.at(-1) ?? {};
  return isUnderWay && !samePoint(origin, inCell(budget, { ...origin, explicit }));
}

/**
 * The longest start of a path that the budget allows, or null if it allows it all.
 * @param constrain what Foundry leaves of a path, for walls and terrain
 */
export function shorten(
  budget: TokenBudget,
  path: readonly Waypoint[],
  constrain: (path: Waypoint[]) => Waypoint[],
): Waypoint[] | null {
  const { token } = budget;
  const costedSteps = costPathAfter(budget, withTerrain(token, path));
  const over = costedSteps.findIndex((costed) => !isWithin(budget, costed));
  const [origin] = path;
  if (!origin || over < 1) return null;

  const steps = costedSteps.slice(1, over).map(({ waypoint, elevation }) => ({ ...waypoint, elevation }));
  if (steps.length === 0 && isBetweenCells(budget, origin)) steps.push({ ...origin, explicit: false });
  const exact = token.parent?.grid.isGridless && !budget.barred && pointAtLimit(budget, costedSteps);
  if (exact) steps.push(exact);
  for (let end = steps.pop(); end; end = steps.pop()) {
    const stop = { ...inCell(budget, end), intermediate: false, checkpoint: true };
    const cellByCell = steps.map((step) =>
      step.intermediate ? { ...inCell(budget, step), intermediate: false } : step,
    );
    // The straight way to the stop may pass through other cells than the longer path did.
    for (const way of [steps, cellByCell]) {
      const short = withTerrain(token, [origin, ...way, stop]);
      if (!costPathAfter(budget, short).every((costed) => isWithin(budget, costed))) continue;
      const cleared = constrain(short);
      if (arrivesAt(cleared, stop)) return cleared;
    }
  }
  return [origin];
}
