import { openWindows, type Sheet } from "../windows.ts";

function redrawPanels(): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure"))
    void sheet.render({ parts: ["movement"] });
}

/** A sheet's movement line depends on a scene's scale, and Foundry does not draw it again for that. */
export function keepMovementShown(): void {
  Hooks.on("canvasReady", redrawPanels);
  Hooks.on("updateScene", (_scene, changes) => {
    if ("flags" in changes) redrawPanels();
  });
}
