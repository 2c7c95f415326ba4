import type { Spot } from "../../rules/figure/item.ts";

// A scene can have several levels, such as the floors of a house.

/** The level of a token or a position, to be spread into another position. */
export function levelOf(place?: { x?: number; level?: string }): { level?: string } {
  return place?.level ? { level: place.level } : {};
}

/** The level of something on the ground. Once the GM has deleted that level it has none, and so lies on them all. */
export function levelOfSpot(spot: Spot): { level?: string } {
  return spot.level && game.scenes.get(spot.sceneId)?.levels.has(spot.level) ? levelOf(spot) : {};
}

/** Whether a Region or a wall is part of a level. One that names no levels is part of all. */
export function spansLevel(
  { levels }: RegionDocument | WallDocument,
  { level }: { level?: string },
): boolean {
  return !level || levels.size === 0 || levels.has(level);
}

/** Whether something that lies on the viewed scene is on the level in view. */
export function isOnViewedLevel(spot: Spot): boolean {
  const [{ level }, viewed] = [levelOfSpot(spot), canvas?.level?.id];
  return !viewed || !level || level === viewed;
}
