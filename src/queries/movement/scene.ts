import { activeRuleset } from "../../data/ruleset-setting.ts";
import { ZoneData } from "../../data/zone.ts";
import { SYSTEM_ID } from "../../id.ts";
import { isInBounds, type Line, sidesOf } from "../../rules/movement/lines.ts";
import { scaleOf, unitWorth } from "../../rules/movement/scale.ts";
import type { Zone } from "../../rules/movement/zones.ts";
import type { Scale } from "../../rules/ruleset/types.ts";
import type { Position } from "../space/bodies.ts";
import { levelOf, spansLevel } from "../space/levels.ts";
import type { Point } from "./waypoints.ts";

export const SCALE_FLAG = `flags.${SYSTEM_ID}.scale`;

export interface DrawnZone extends Zone {
  region: RegionDocument.Implementation;
}

export function sceneScale(scene: Scene.Implementation): Scale {
  return scaleOf(scene.grid, foundry.utils.getProperty(scene, SCALE_FLAG), activeRuleset());
}

/** How many hexes, Spaces or Zones one of a scene's units is worth. */
export function worthOfUnit(scene: Scene.Implementation): number {
  return unitWorth(scene.grid, sceneScale(scene), activeRuleset().metric);
}

/** The Zones drawn on a scene that is played in Zones, smallest first. */
export function zonesOf(scene: Scene.Implementation): DrawnZone[] {
  if (sceneScale(scene) !== "zones") return [];
  const zones = scene.regions.contents.flatMap((region) => {
    const data: unknown = region.behaviors.find(
      ({ disabled, system }) => !disabled && system instanceof ZoneData,
    )?.system;
    return data instanceof ZoneData ? [{ region, cost: data.cost, area: region.area }] : [];
  });
  return zones.sort((a, b) => a.area - b.area);
}

/** Where Zones overlap, the smallest counts. */
export function zoneHolding(point: Point, zones: readonly DrawnZone[]): DrawnZone | null {
  return zones.find(({ region }) => isInBounds(point, region.bounds) && region.testPoint(point)) ?? null;
}

/**
 * The Zone that holds a token's center, on a grid that of its snapped position.
 * Foundry's own test would put a large token in every Region that holds any of its cells.
 */
export function zoneAt(
  token: TokenDocument.Implementation,
  position: Position,
  zones: readonly DrawnZone[],
): DrawnZone | null {
  const { x, y } = token.getSnappedPosition(position);
  const center = { ...token.getCenterPoint({ ...position, x, y }), elevation: position.elevation };
  const level = { ...levelOf(token), ...levelOf(position) };
  return zoneHolding(
    center,
    zones.filter(({ region }) => spansLevel(region, level)),
  );
}

export function bordersOfRegion({ polygons }: RegionDocument.Implementation): Line[] {
  return polygons.flatMap(({ points }) => sidesOf(points));
}
