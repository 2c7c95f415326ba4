import type { Pixel } from "../combat/facing.ts";
import { exceeds } from "../measure/ticks.ts";

/** A position of the party's token, and its distance from the start. */
export interface Footstep extends Pixel {
  km: number;
}

/** Where a trip runs on a travel map. */
export interface Trail {
  sceneId: string;
  /** On a grid there is one for each cell, and otherwise one for each corner. */
  footsteps: Footstep[];
}

/** Where the token stands once so much of a trip is done. On a grid that is the last cell that it has reached. */
export function placeOnTrail({ footsteps }: Trail, km: number, isGridless: boolean): Pixel | undefined {
  const passed = footsteps.findLastIndex((footstep) => !exceeds(footstep.km, km));
  const [from, to] = [footsteps[passed], footsteps[passed + 1]];
  if (!from || !to || !isGridless) return from && { x: from.x, y: from.y };
  const share = (km - from.km) / (to.km - from.km);
  return { x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) };
}
