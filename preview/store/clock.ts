import type { WorldData, Write } from "./protocol.ts";

const KEY = "core.time";

/** A combat's update says how much time passed, and the server moves the clock. So a player's turn can move it too. */
export function clockWriteAfter({ documentName, options, userId }: Write, world: WorldData): Write | null {
  const delta = (options.worldTime as { delta?: number } | undefined)?.delta;
  if (documentName !== "Combat" || !delta) return null;
  const stored = world.Setting?.find(({ key }) => key === KEY);
  const value = JSON.stringify(Number(stored?.value ?? 0) + delta);
  const entry = stored
    ? { _id: stored._id, value }
    : { _id: "coreTime00000000", key: KEY, user: null, value };
  const action = stored ? "update" : "create";
  return { action, documentName: "Setting", path: [], entries: [entry], options: {}, userId };
}
