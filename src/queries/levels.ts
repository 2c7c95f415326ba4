// A scene can have several levels, such as the floors of a house.

/** The level of a token or a position, to be spread into another position. */
export function levelOf(token?: object): { level?: string } {
  return token && "level" in token && typeof token.level === "string" && token.level
    ? { level: token.level }
    : {};
}

/** Whether a Region or a wall is part of a level. One that names no levels is part of all. */
export function spansLevel(region: object, { level }: { level?: unknown }): boolean {
  const levels = "levels" in region && region.levels instanceof Set ? region.levels : null;
  return !level || !levels?.size || levels.has(level);
}

/** Whether something that lies on the viewed scene is on the level in view. */
export function isOnViewedLevel({ level }: { level?: string }): boolean {
  const viewed = foundry.utils.getProperty(canvas, "level.id");
  return !viewed || !level || level === viewed;
}
