import { type JudgedStep, judgePath } from "../queries/movement/among-figures.ts";
import { budgetFor, isExempt, mayRead, type TokenBudget } from "../queries/movement/budget.ts";
import { type CostedStep, costPath, costPathAfter } from "../queries/movement/path-cost.ts";
import { sceneScale } from "../queries/movement/scene.ts";
import { isWithinLimit, pointAtLimit } from "../queries/movement/stop.ts";
import { withTerrain } from "../queries/movement/terrain.ts";
import { type Point, samePoint, type Waypoint } from "../queries/movement/waypoints.ts";
import { forfeitsAction, type Range } from "../rules/movement/budget.ts";
import type { Hindrance } from "../rules/movement/figures.ts";
import type { Scale } from "../rules/ruleset/types.ts";

type RulerWaypoint = foundry.canvas.placeables.tokens.TokenRuler.Waypoint;
type RulerData = foundry.canvas.placeables.tokens.TokenRuler.Data;

type Remark = "buyable" | "beyond" | "forfeits" | "endsEngaged" | Hindrance;

/** What the ruler has to say at one waypoint. */
export interface RulerReading {
  scale: Scale;
  total: number;
  /** Left out for a viewer who may not observe the figure, and for a move that no budget binds. */
  verdict?: { range: Range; allowance: number; remarks: Remark[] };
}

/** Foundry asks about each waypoint in turn, and makes new ones for each drawing. A path is costed once. */
const readings = new WeakMap<RulerWaypoint, RulerReading | undefined>();

function rangeOf(budget: TokenBudget, costed: JudgedStep): Range {
  if (isWithinLimit(budget, costed)) return "paid";
  return isWithinLimit(budget, costed, budget.most) ? "buyable" : "beyond";
}

function remarksOn(
  budget: TokenBudget,
  { free, total, footing, hindrance }: JudgedStep,
  range: Range,
): Remark[] {
  if (range !== "paid") return [(!budget.barred && hindrance) || range];
  const remarks: Remark[] = footing?.engaged ? ["endsEngaged"] : [];
  return !free && forfeitsAction(budget.turn, total) ? [...remarks, "forfeits"] : remarks;
}

/** Outside combat the colors still show how far one turn would go, but nothing is out of reach. */
function verdictOn(budget: TokenBudget, costed: JudgedStep): RulerReading["verdict"] {
  const range = rangeOf(budget, costed);
  const remarks = budget.status === "outOfCombat" ? [] : remarksOn(budget, costed, range);
  return { range, allowance: budget.allowance, remarks };
}

/** Gives each waypoint the reading of the step that ends where it does, or else of the one before. */
function assign(
  waypoints: readonly RulerWaypoint[],
  costedSteps: readonly CostedStep[],
  read: (costed: CostedStep) => RulerReading,
): void {
  let at = 0;
  for (const waypoint of waypoints) {
    at = Math.max(
      at,
      costedSteps.findIndex((costed, index) => index >= at && samePoint(costed.waypoint, waypoint)),
    );
    const costed = costedSteps[at];
    readings.set(waypoint, costed && read(costed));
  }
}

/** Foundry's ruler waypoints link to their neighbors, and those links must not be passed back to it. */
function bare({ previous: _previous, next: _next, ...waypoint }: RulerWaypoint): Waypoint {
  return waypoint;
}

function readPath(
  token: TokenDocument.Implementation,
  waypoints: readonly RulerWaypoint[],
  scale: Scale,
): void {
  const passed = waypoints.filter(({ stage }) => stage === "passed");
  const ahead = waypoints.slice(passed.length);
  const budget = budgetFor(token);
  const blank = { token, walked: [], banked: 0 };
  const soFar = budget ?? blank;
  const known = budget && mayRead(budget) ? budget : null;
  const paid = known ? { range: "paid" as const, allowance: known.allowance, remarks: [] } : undefined;
  assign(passed, costPath(token, soFar.walked, soFar.banked), ({ total }) => ({
    scale,
    total,
    verdict: paid,
  }));

  const isFree = !!budget?.combatTurn && ahead.at(-1)?.userId === game.user.id && isExempt(budget);
  const path = withTerrain(token, [...passed.slice(-1), ...ahead].map(bare), true);
  const steps =
    known && !isFree
      ? judgePath(known, path, { seenOnly: true })
      : costPathAfter(isFree ? blank : soFar, path);
  assign(ahead, steps, (costed) => ({
    scale,
    total: costed.total,
    verdict: known && !isFree ? verdictOn(known, costed) : undefined,
  }));
}

/** The whole path that a waypoint is linked into. */
export function pathThrough(waypoint: RulerWaypoint): RulerWaypoint[] {
  const path = [waypoint];
  for (let each = waypoint.previous; each; each = each.previous) path.unshift(each);
  for (let each = waypoint.next; each; each = each.next) path.push(each);
  return path;
}

export function readingAt(
  token: TokenDocument.Implementation,
  waypoint: RulerWaypoint,
): RulerReading | undefined {
  if (!readings.has(waypoint) && token.parent)
    readPath(token, pathThrough(waypoint), sceneScale(token.parent));
  return readings.get(waypoint);
}

/** Adds a corner to a path, at a point that lies on it. */
export function splitAt(path: Waypoint[], point: Point): void {
  const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
  const index = path.findIndex((to, at) => {
    const from = path[at - 1];
    return (
      from &&
      gap(from, point) > 0 &&
      gap(point, to) > 0 &&
      gap(from, point) + gap(point, to) < gap(from, to) + 1
    );
  });
  const [from, to] = [path[index - 1], path[index]];
  if (!from || !to) return;
  const [share, { x, y, elevation }, cost] = [gap(from, point) / gap(from, to), point, to.cost ?? 0];
  const marks = { explicit: false, checkpoint: false, intermediate: false };
  path.splice(
    index,
    1,
    { ...to, ...marks, x, y, elevation, cost: cost * share },
    { ...to, cost: cost * (1 - share) },
  );
}

/** A segment has one color. With no cells to shade, the drawn line is split where its range changes. */
export function splitByRange(token: TokenDocument.Implementation, data: RulerData): RulerData {
  const plans = Object.entries(data.plannedMovement as Record<string, { foundPath: Waypoint[] } | null>);
  const budget = plans.length > 0 ? budgetFor(token) : null;
  if (!budget || budget.barred || !mayRead(budget)) return data;
  const split = plans.map(([userId, plan]) => {
    if (!plan) return [userId, plan];
    const foundPath = [...plan.foundPath];
    const costedSteps = judgePath(budget, foundPath, { seenOnly: true });
    for (const limit of [budget.allowance, budget.most]) {
      const point = pointAtLimit(budget, costedSteps, limit);
      if (point) splitAt(foundPath, point);
    }
    return [userId, { ...plan, foundPath }];
  });
  return { ...data, plannedMovement: Object.fromEntries(split) as RulerData["plannedMovement"] };
}
