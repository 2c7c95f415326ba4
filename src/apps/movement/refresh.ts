import { registerScalesSetting } from "../../data/movement-settings.ts";
import { openWindows, type Sheet } from "../windows.ts";

function redrawPanels(): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure"))
    void sheet.render({ parts: ["gauges", "movement"] });
}

/** A sheet's speed and movement line depend on a scene's scale, and Foundry does not draw them again for that. */
export function keepMovementShown(): void {
  registerScalesSetting(redrawPanels);
  Hooks.on("canvasReady", redrawPanels);
  Hooks.on("updateScene", (_scene, changes) => {
    if ("flags" in changes || "grid" in changes) redrawPanels();
  });
}
