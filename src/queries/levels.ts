// A scene can have several levels, such as the floors of a house.

/** The level of a token or a position, to be spread into another position. */
export function levelOf(place?: { x?: number; level?: string }): { level?: string } {
  return place?.level ? { level: place.level } : {};
}

/** Whether a Region or a wall is part of a level. One that names no levels is part of all. */
export function spansLevel(
  { levels }: RegionDocument | WallDocument,
  { level }: { level?: string },
): boolean {
  return !level || levels.size === 0 || levels.has(level);
}

/** Whether something that lies on the viewed scene is on the level in view. */
export function isOnViewedLevel({ level }: { level?: string }): boolean {
  const viewed = canvas?.level?.id;
  return !viewed || !level || level === viewed;
}
