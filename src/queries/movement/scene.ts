import { activeRuleset } from "../../data/ruleset-setting.ts";
import { ZoneData } from "../../data/zone.ts";
import { SYSTEM_ID } from "../../id.ts";
import { scaleOf } from "../../rules/movement/scale.ts";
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

/**
 * The Zone that holds a token's center, on a grid that of its snapped position. Where Zones overlap, the smallest counts.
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
  return zones.find(({ region }) => spansLevel(region, level) && region.testPoint(center)) ?? null;
}

/** A token's positions on either side of each place where a straight move takes its center across a Zone's border. */
export function bordersOf(
  { region }: DrawnZone,
  token: TokenDocument.Implementation,
  from: TokenDocument.Position,
  to: TokenDocument.Position,
): Point[] {
  const center = token.getCenterPoint(to);
  const line = [from, to].map(({ x, y, elevation }) => ({ x, y, elevation }));
  return region
    .segmentizeMovementPath(line, [{ x: center.x - to.x, y: center.y - to.y }])
    .flatMap((segment) => [segment.from, segment.to]);
}
