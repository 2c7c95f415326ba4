import { type Movement, toAllowance } from "../figure/pace.ts";
import type { MetricRules, Scale } from "../ruleset/types.ts";

/** The movement that a figure has paid for in one turn. */
export interface Purchases {
  moves: number;
  /** The roll of each Sprint, or null for one that was not rolled. */
  sprints: readonly (number | null)[];
}

/** How many hexes, Spaces or Zones some moves and Sprints cover together. */
export function allowanceFor(
  movement: Movement,
  { moves, sprints }: Purchases,
  scale: Scale,
  metric: MetricRules,
): number {
  // Each move covers whole hexes, so halves of MA never add up.
  if (scale === "hexes") {
    return sprints.reduce<number>((sum, rolled) => sum + (rolled ?? movement.hexes), moves * movement.hexes);
  }
  // Meters do add up, and are converted once.
  const meters = moves * movement.walk.meters + sprints.length * movement.sprint.meters;
  const { spaces, zones } = toAllowance(meters, metric);
  // An allowance that rounds to no Zones still covers its meters, so a slow figure is never frozen.
  return scale === "spaces" ? spaces : zones || meters / metric.metersPerZone;
}

/** Distances are sums of quotients, such as thirds of 1.5 m, so they are compared with a little slack. */
export function isInAllowance(distance: number, allowance: number): boolean {
  return distance <= allowance + 1e-6;
}
