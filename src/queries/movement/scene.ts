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

/** The Regions with an enabled behavior of some model, and its data. The smallest comes first, since it counts where they overlap. */
export function regionsWith<Data>(
  scene: Scene.Implementation,
  model: abstract new (...given: never[]) => Data,
): { region: RegionDocument.Implementation; data: Data }[] {
  const found = scene.regions.contents.flatMap((region) => {
    const data: unknown = region.behaviors.find(
      ({ disabled, system }) => !disabled && system instanceof model,
    )?.system;
    return data instanceof model ? [{ region, data }] : [];
  });
  return found.sort((a, b) => a.region.area - b.region.area);
}

/** The Zones drawn on a scene that is played in Zones. */
export function zonesOf(scene: Scene.Implementation): DrawnZone[] {
  const drawn = sceneScale(scene) === "zones" ? regionsWith(scene, ZoneData) : [];
  return drawn.map(({ region, data }) => ({ region, cost: data.cost }));
}

/** The first of some Zones or tracts whose Region holds a point. */
export function firstAt<Drawn extends Pick<DrawnZone, "region">>(
  point: Point,
  drawn: readonly Drawn[],
): Drawn | null {
  return drawn.find(({ region }) => isInBounds(point, region.bounds) && region.testPoint(point)) ?? null;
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
  return firstAt(
    center,
    zones.filter(({ region }) => spansLevel(region, level)),
  );
}

export function bordersOfRegion({ polygons }: RegionDocument.Implementation): Line[] {
  return polygons.flatMap(({ points }) => sidesOf(points));
}
