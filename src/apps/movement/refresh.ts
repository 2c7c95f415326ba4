import { mountOf } from "../../documents/riders.ts";

function redrawPanels(isStale: (actor: Actor.Implementation) => boolean): void {
  for (const app of foundry.applications.instances.values()) {
    const isSheet = app.rendered && app.options.classes.includes("pp-figure") && "actor" in app;
    if (isSheet && isStale(app.actor as Actor.Implementation)) void app.render({ parts: ["movement"] });
  }
}

/** A sheet's movement line depends on a scene's scale and on a mount, and Foundry draws it again for neither. */
export function keepMovementShown(): void {
  const ofRiders = (mount: Actor.Implementation | null): void =>
    redrawPanels((actor) => !!mount && mountOf(actor) === mount);
  Hooks.on("canvasReady", () => redrawPanels(() => true));
  Hooks.on("updateScene", (_scene, changes) => redrawPanels(() => "flags" in changes));
  Hooks.on("updateActor", ofRiders);
  for (const hook of ["createItem", "updateItem", "deleteItem"] as const) {
    Hooks.on(hook, ({ actor }: Item.Implementation) => ofRiders(actor));
  }
}
