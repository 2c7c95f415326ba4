import { isInAllowance } from "../../rules/movement/allowance.ts";
import type { Hindrance } from "../../rules/movement/figures.ts";
import { type JudgedStep, type JudgeOptions, judgePath } from "./among-figures.ts";
import type { TokenBudget } from "./budget.ts";
import { isUnderWay } from "./crowd.ts";
import { worthOfUnit } from "./scene.ts";
import { withTerrain } from "./terrain.ts";
import { arrivesAt, partWay, samePoint, type Waypoint } from "./waypoints.ts";

/** Positions are whole pixels, so without a grid a path that is split or cut measures a little long. */
function slackOf({ token: { parent: scene } }: TokenBudget): number {
  return scene?.grid.isGridless ? ((2 * scene.grid.distance) / scene.grid.size) * worthOfUnit(scene) : 0;
}

function isAffordable(
  budget: TokenBudget,
  { free, total, clearsAt, waypoint }: JudgedStep,
  limit: number,
): boolean {
  if (!free) return !budget.barred && isInAllowance(clearsAt ?? total, limit + slackOf(budget));
  // Off its turn a figure can be pushed, but cannot choose to teleport.
  const { teleport, measure } = CONFIG.Token.movement.actions[waypoint.action] ?? {};
  return budget.status !== "offTurn" || !teleport || measure === false;
}

/** Whether a step is open and within a limit. The ruler, the stop and the last check before a move all ask this. */
export function isWithinLimit(
  budget: TokenBudget,
  step: JudgedStep,
  limit: number = budget.allowance,
): boolean {
  return !step.hindrance && isAffordable(budget, step, limit);
}

/** What ends a path early: other figures, or else the turn's budget. */
export type Obstruction = Hindrance | "budget";

/** Null if all of a path is allowed. The budget is named first, so that no notice tells of a hidden foe beyond it. */
export function obstructionOf(budget: TokenBudget, steps: readonly JudgedStep[]): Obstruction | null {
  const over = steps.find((step) => !isWithinLimit(budget, step));
  if (!over) return null;
  return over.hindrance && isAffordable(budget, over, budget.allowance) ? over.hindrance : "budget";
}

/** Where there is no cell to stop in, the very point at which a path reaches a limit. Null if it never passes it. */
export function pointAtLimit(
  budget: TokenBudget,
  costedSteps: readonly JudgedStep[],
  limit: number = budget.allowance,
): Waypoint | null {
  const over = costedSteps.findIndex((costed) => !isWithinLimit(budget, costed, limit));
  const [last, next] = [costedSteps[over - 1], costedSteps[over]];
  if (!last || !next) return null;
  // A Zone is entered whole or not at all, and so is a figure's place.
  const isWhole = next.zone || next.free || next.hindrance || next.footing?.taken;
  const share = isWhole ? 0 : Math.max(0, (limit - last.total) / next.amount + 1e-9);
  return { ...next.waypoint, ...partWay(last.waypoint, next.waypoint, share, Math.trunc) };
}

/** A border of terrain lies between cells, and a token must not be left standing on one. */
function inCell({ token }: TokenBudget, waypoint: Waypoint): Waypoint {
  const { x, y } = waypoint.explicit ? waypoint : token.getSnappedPosition(waypoint);
  return { ...waypoint, x, y };
}

/** Foundry splits a move at the border of a Region that listens for tokens, so a later leg can start between cells. */
function isBetweenCells(budget: TokenBudget, origin: Waypoint): boolean {
  const { explicit = false } = budget.token.movementHistory.at(-1) ?? {};
  return isUnderWay(budget.token) && !samePoint(origin, inCell(budget, { ...origin, explicit }));
}

/**
 * The longest start of a path that the budget and the other figures allow, and what ends it. Null if they allow it all.
 * @param constrain what Foundry leaves of a path, for walls and terrain
 */
export function shorten(
  budget: TokenBudget,
  path: readonly Waypoint[],
  constrain: (path: Waypoint[]) => Waypoint[],
  { onward, ...crowd }: JudgeOptions,
): { path: Waypoint[]; obstruction: Obstruction } | null {
  const { token } = budget;
  const costedSteps = judgePath(budget, withTerrain(token, path), { ...crowd, onward });
  const obstruction = obstructionOf(budget, costedSteps);
  const over = costedSteps.findIndex((costed) => !isWithinLimit(budget, costed));
  const [origin] = path;
  if (!origin || !obstruction || over < 1) return null;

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
      if (obstructionOf(budget, judgePath(budget, short, crowd))) continue;
      const cleared = constrain(short);
      if (arrivesAt(cleared, stop)) return { path: cleared, obstruction };
    }
  }
  return { path: [origin], obstruction };
}
