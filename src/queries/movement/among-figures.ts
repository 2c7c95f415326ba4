import {
  CELLS_LEFT,
  cellsLeftAfter,
  type Footing,
  type Hindrance,
  hindranceTo,
  OPEN_GROUND,
} from "../../rules/movement/figures.ts";
import { gapOf } from "../../rules/movement/lines.ts";
import { combatRules } from "../combat/rules.ts";
import { type Body, bodyAt, PIXEL_LEEWAY, shifted } from "../space/bodies.ts";
import type { TokenBudget } from "./budget.ts";
import { Crowd, type CrowdOptions } from "./crowd.ts";
import { isStepApart } from "./freedom.ts";
import { type CostedStep, costPathAfter } from "./path-cost.ts";
import { IN_PASSING, isForced, isTeleport, partWay, type Waypoint } from "./waypoints.ts";

/** A step of a path, with what the other figures make of it. */
export interface JudgedStep extends CostedStep {
  footing?: Footing;
  /** What keeps the token from this step, from an earlier one, or from getting clear of a figure that it passes here. */
  hindrance?: Hindrance | null;
  /** Where it passes a figure: all that the turn will have covered once it is clear again. */
  clearsAt?: number;
}

/** Without a grid, how far apart the points are at which a path is tested, in cells. */
export const STRIDE = 0.1;

/** Null where figures take no notice of each other: outside combat, and without those stages. */
export function crowdAround(budget: TokenBudget, options: CrowdOptions): Crowd | null {
  const { token, combatTurn, freedom, engagers } = budget;
  const rules = combatTurn && combatRules(combatTurn.combatant.parent);
  if (!token.parent || !rules || !(rules.obstacles || rules.engagement)) return null;
  return new Crowd(token, token.parent, rules, { ...options, holders: freedom === "shift" ? engagers : [] });
}

/** Without a grid: the shares of a straight move at which it is tested on its way. */
function sharesAlong({ size }: foundry.grid.BaseGrid, from: Waypoint, to: Waypoint): number[] {
  const strides = Math.hypot(to.x - from.x, to.y - from.y) / (STRIDE * size);
  return Array.from({ length: Math.max(0, Math.round(strides) - 1) }, (_, index) => (index + 1) / strides);
}

/** Follows one path among the figures, step by step. */
class Walk {
  readonly steps: JudgedStep[];
  readonly #token: TokenDocument.Implementation;
  readonly #crowd: Crowd;
  #body: Body;
  #cellsLeft: number;
  #hindrance: Hindrance | null = null;

  constructor({ token, freedom }: TokenBudget, crowd: Crowd, origin: CostedStep) {
    this.steps = [origin];
    this.#token = token;
    this.#crowd = crowd;
    this.#body = this.#bodyOf(origin);
    this.#cellsLeft = CELLS_LEFT[freedom];
  }

  take(from: CostedStep, step: CostedStep, later: readonly CostedStep[]): void {
    const { grid } = this.#crowd;
    if (this.#hindrance) return this.#note(step, OPEN_GROUND, 0);
    const body = this.#bodyOf(step);
    const isPushed = isForced(from.waypoint, step.waypoint);
    if (isPushed || isTeleport(step.waypoint)) {
      // Neither passes what lies between, and both tear a figure loose. Only a teleport chooses where it lands.
      const footing = this.#crowd.footingOf(body);
      this.#cellsLeft = Infinity;
      this.#note(
        step,
        isPushed ? { ...OPEN_GROUND, engaged: footing.engaged } : { ...footing, strays: false },
        0,
      );
    } else if (grid.isGridless) this.#cross(from, step, body);
    else if (this.#isOnlyABorder(step, later))
      return void this.steps.push({ ...step, footing: this.steps.at(-1)?.footing });
    else this.#note(step, this.#crowd.footingOf(body), Number(isStepApart(grid, this.#body, body)));
    this.#body = body;
  }

  #bodyOf({ waypoint, elevation }: CostedStep): Body {
    return bodyAt(this.#token, this.#crowd.grid, { ...waypoint, elevation });
  }

  #note(step: CostedStep, footing: Footing, cells: number): void {
    this.#hindrance ??= hindranceTo(footing, cells, this.#cellsLeft);
    this.#cellsLeft = cellsLeftAfter(footing, cells, this.#cellsLeft);
    this.steps.push({ ...step, footing, hindrance: this.#hindrance });
  }

  /** A border of terrain at a corner would snap into a cell that a diagonal step never enters. */
  #isOnlyABorder(step: CostedStep, later: readonly CostedStep[]): boolean {
    const isInCell = ({ waypoint }: CostedStep): boolean => {
      if (!waypoint.intermediate || waypoint.snapped) return true;
      return gapOf(waypoint, this.#token.getSnappedPosition(waypoint)) <= PIXEL_LEEWAY;
    };
    const next = isInCell(step) ? undefined : later.find(isInCell);
    const [[from], [to] = []] = [this.#body.cells, next && this.#bodyOf(next).cells];
    return (
      !!from && !!to && ((from.i === to.i && from.j === to.j) || this.#crowd.grid.testAdjacency(from, to))
    );
  }

  /** Without a grid one step can pass many figures, so it is cut into strides wherever one is near. */
  #cross(from: CostedStep, step: CostedStep, body: Body): void {
    const { grid } = this.#crowd;
    const [start, end] = [from.waypoint, step.waypoint];
    const length = Math.hypot(
      (end.x - start.x) / grid.size,
      (end.y - start.y) / grid.size,
      (end.elevation - start.elevation) / grid.distance,
    );
    const upTo = (share: number, done: number): CostedStep => ({
      ...step,
      amount: step.amount * (share - done),
      // A Zone is entered whole or not at all.
      total: share === 1 || step.zone ? step.total : from.total + step.amount * share,
    });
    let done = 0;
    for (const share of sharesAlong(grid, start, end)) {
      const { x, y, elevation } = partWay(start, end, share, Math.round);
      const here = shifted(this.#body, grid, x - start.x, y - start.y, elevation - start.elevation);
      const footing = this.#crowd.footingOf(here);
      if (footing === OPEN_GROUND && this.#cellsLeft === Infinity && !this.steps.at(-1)?.footing?.taken)
        continue;
      const waypoint = { ...end, x, y, elevation, ...IN_PASSING };
      this.#note({ ...upTo(share, done), waypoint, elevation }, footing, length * (share - done));
      done = share;
      if (this.#hindrance) break;
    }
    // A path that is cut at a stride is tested at slightly other points the next time, and must pass then too.
    const rest = done > 0 ? Math.max(0, length * (1 - done) - 1.5 * STRIDE) : length;
    this.#note(upTo(1, done), this.#crowd.footingOf(body), rest);
  }
}

/** No move ends on a figure, so a step onto one is only as good as the first step that is clear of it again. */
function lookAhead(steps: JudgedStep[]): JudgedStep[] {
  for (let index = steps.length - 1; index > 0; index--) {
    const [step, next] = [steps[index], steps[index + 1]];
    if (!step?.footing?.taken || step.hindrance) continue;
    step.hindrance = next ? next.hindrance : "taken";
    step.clearsAt = next && (next.clearsAt ?? next.total);
  }
  return steps;
}

/** The steps of a path again, each with its footing. From the first that is hindered on, all are. */
function amongFigures(budget: TokenBudget, crowd: Crowd | null, steps: CostedStep[]): JudgedStep[] {
  const [origin] = steps;
  if (!origin || !crowd) return steps;
  const walk = new Walk(budget, crowd, origin);
  for (const [index, step] of steps.entries()) {
    const from = steps[index - 1];
    if (from) walk.take(from, step, step.waypoint.intermediate ? steps.slice(index + 1) : []);
  }
  return lookAhead(walk.steps);
}

export interface JudgeOptions extends CrowdOptions {
  /** Where Foundry makes a move leg by leg: the rest of it, which may take the token off a friend that this leg ends on. */
  onward?: () => readonly Waypoint[];
}

/** Costs a path as it would follow what the token has done this turn, and follows it among the other figures. */
export function judgePath(
  budget: TokenBudget,
  path: readonly Waypoint[],
  options: JudgeOptions,
): JudgedStep[] {
  const crowd = crowdAround(budget, options);
  const steps = amongFigures(budget, crowd, costPathAfter(budget, path));
  const onward = steps.at(-1)?.hindrance === "taken" ? (options.onward?.() ?? []) : [];
  if (onward.length === 0) return steps;
  return amongFigures(budget, crowd, costPathAfter(budget, [...path, ...onward])).slice(0, steps.length);
}
