import { t } from "../i18n.ts";
import { type JudgedStep, judgePath } from "../queries/movement/among-figures.ts";
import { budgetFor, isExempt, mayRead, type TokenBudget } from "../queries/movement/budget.ts";
import { describeCovered, describeDistance } from "../queries/movement/labels.ts";
import { costPath, costPathAfter } from "../queries/movement/path-cost.ts";
import { sceneScale } from "../queries/movement/scene.ts";
import { isWithinLimit, pointAtLimit } from "../queries/movement/stop.ts";
import { withTerrain } from "../queries/movement/terrain.ts";
import { samePoint, type Waypoint } from "../queries/movement/waypoints.ts";
import { forfeitsAction, type Range } from "../rules/movement/budget.ts";
import type { Hindrance } from "../rules/movement/figures.ts";
import type { Scale } from "../rules/ruleset/types.ts";
import { type Mark, type RulerWaypoint, splitAt, stepsAt } from "./paths.ts";

type Token = TokenDocument.Implementation;

function rangeOf(budget: TokenBudget, step: JudgedStep): Range {
  if (isWithinLimit(budget, step)) return "paid";
  return isWithinLimit(budget, step, budget.most) ? "buyable" : "beyond";
}

type Remark = "buyable" | "beyond" | "cannotMove" | "forfeits" | "endsEngaged" | Hindrance;

/** Outside combat the colors still show how far one turn would go, but nothing is out of reach. */
function remarksOn(budget: TokenBudget, step: JudgedStep, range: Range): Remark[] {
  if (budget.status === "outOfCombat") return [];
  if (range !== "paid") return [budget.barred ? "cannotMove" : step.hindrance || range];
  const remarks: Remark[] = step.footing?.engaged ? ["endsEngaged"] : [];
  return !step.free && forfeitsAction(budget.turn, step.total) ? [...remarks, "forfeits"] : remarks;
}

/** @param budget null for a viewer who may not read it, and for a move that no budget binds */
function markOf(waypoint: RulerWaypoint, step: JudgedStep, scale: Scale, budget: TokenBudget | null): Mark {
  const isPassed = waypoint.stage === "passed";
  const range = budget ? (isPassed ? "paid" : rangeOf(budget, step)) : undefined;
  const label = (): string => {
    if (waypoint.unreachable) return t("Ruler.walled", { distance: describeDistance(step.total, scale) });
    if (!budget || !range) return describeDistance(step.total, scale);
    const covered = describeCovered(step.total, budget.allowance, scale);
    const remarks = isPassed ? [] : remarksOn(budget, step, range);
    return remarks.reduce((distance, remark) => t(`Ruler.${remark}`, { distance }), covered);
  };
  return Number.isFinite(step.total) ? { range, label } : { range };
}

/** Foundry's ruler waypoints link to their neighbors, and those links must not be passed back to it. */
function bare({ previous: _previous, next: _next, ...waypoint }: RulerWaypoint): Waypoint {
  return waypoint;
}

export function marksOf(token: Token, waypoints: readonly RulerWaypoint[]): Mark[] {
  if (!token.parent) return [];
  const scale = sceneScale(token.parent);
  const passed = waypoints.filter(({ stage }) => stage === "passed");
  const ahead = waypoints.slice(passed.length);
  const budget = budgetFor(token);
  const blank = { token, walked: [], banked: 0 };
  const soFar = budget ?? blank;
  const known = budget && mayRead(budget) ? budget : null;
  const isFree = !!budget?.combatTurn && ahead.at(-1)?.userId === game.user.id && isExempt(budget);
  const binding = isFree ? null : known;
  const path = withTerrain(token, [...passed.slice(-1), ...ahead].map(bare), true);
  const steps = binding
    ? judgePath(binding, path, { seenOnly: true })
    : costPathAfter(isFree ? blank : soFar, path);
  const mark = (part: RulerWaypoint[], judged: JudgedStep[], against: TokenBudget | null): Mark[] => {
    const found = stepsAt(part, judged, (step, waypoint) => samePoint(step.waypoint, waypoint));
    return part.map((waypoint, index) =>
      found[index] ? markOf(waypoint, found[index], scale, against) : {},
    );
  };
  return [
    ...mark(passed, costPath(token, soFar.walked, soFar.banked), known),
    ...mark(ahead, steps, binding),
  ];
}

export function split(token: Token, path: Waypoint[]): void {
  const budget = budgetFor(token);
  if (!budget || budget.barred || !mayRead(budget)) return;
  const steps = judgePath(budget, path, { seenOnly: true });
  for (const limit of [budget.allowance, budget.most]) {
    const point = pointAtLimit(budget, steps, limit);
    if (point) splitAt(path, point);
  }
}
