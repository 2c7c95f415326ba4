import { mountOf } from "../../documents/riders.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { openWindows, type Sheet } from "../windows.ts";

function redrawPanels(isStale: (actor: Actor.Implementation) => boolean): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure"))
    if (isStale(sheet.document)) void sheet.render({ parts: ["movement"] });
}

/** A sheet's movement line depends on a scene's scale and on a mount, and Foundry draws it again for neither. */
export function keepMovementShown(): void {
  const ofRiders = (mount: Actor.Implementation | null): void =>
    redrawPanels((actor) => !!mount && mountOf(actor) === mount);
  Hooks.on("canvasReady", () => redrawPanels(() => true));
  Hooks.on("updateScene", (_scene, changes) => redrawPanels(() => "flags" in changes));
  Hooks.on("updateActor", ofRiders);
  onEach(changesTo("Item"), ({ actor }: Item.Implementation) => ofRiders(actor));
}
