import { orSkip } from "../fallback.ts";
import { changesTo, onEach } from "../hooks.ts";
import { isSightLimited } from "../queries/space/sight.ts";

/** One gesture fires several hooks, and a move must not wait for what is drawn after it. */
export const REDRAW_MILLISECONDS = 15;
/** Sight changes with every frame of a token's animation, and a map is searched again only once that ends. */
const SIGHT_MILLISECONDS = 100;

/** Listens for any change to the ground of the scene in view, or to what the user knows of it. */
export function onMapChange(listener: () => void): void {
  const followSight = foundry.utils.debounce(() => isSightLimited() && listener(), SIGHT_MILLISECONDS);
  onEach([...changesTo("Wall", "Region", "RegionBehavior"), "updateScene", "canvasReady"], listener);
  Hooks.on("sightRefresh", followSight);
  Hooks.on("canvasReady", () =>
    orSkip("Fog of war", () => canvas.fog?.addEventListener("explored", followSight)),
  );
}
