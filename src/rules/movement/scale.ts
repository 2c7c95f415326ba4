import { type MetricRules, type Ruleset, type Scale, SCALES } from "../ruleset/types.ts";

/** What the rules need to know of a scene's grid. */
export interface Grid {
  isHexagonal: boolean;
  isGridless: boolean;
  /** The length of one cell, in the scene's units. */
  distance: number;
  units: string;
}

const METERS = /^\s*(m|met(er|re|ro)s?|metri|mètres?|м)\.?\s*$/iu;

/** The scale that the GM chose, or else the grid's own. A ruleset that lacks it uses its nearest. */
export function scaleOf(grid: Grid, chosen: unknown, { scales }: Ruleset): Scale {
  const natural = grid.isHexagonal ? "hexes" : grid.isGridless ? "zones" : "spaces";
  const wanted = SCALES.find((scale) => scale === chosen) ?? natural;
  const gap = (scale: Scale): number => Math.abs(SCALES.indexOf(scale) - SCALES.indexOf(wanted));
  return scales.reduce((best, scale) => (gap(scale) < gap(best) ? scale : best));
}

/** On a scene that is not measured in meters, a cell counts as a Space. */
export function metersPerUnit(grid: Grid, metric: MetricRules): number {
  return METERS.test(grid.units) ? 1 : metric.metersPerSpace / grid.distance;
}

/** How many hexes, Spaces or Zones one of the scene's units is worth. */
export function unitWorth(grid: Grid, scale: Scale, metric: MetricRules): number {
  if (scale === "hexes") return 1 / grid.distance;
  return metersPerUnit(grid, metric) / (scale === "spaces" ? metric.metersPerSpace : metric.metersPerZone);
}
