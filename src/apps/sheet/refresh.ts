import { changesTo, onEach } from "../../hooks.ts";
import { mountOf } from "../../queries/riders.ts";
import { redrawSoon } from "../redraw.ts";
import { openWindows, type Sheet } from "../windows.ts";

/** The actor that a changed document is or belongs to. */
function actorOf(changed: { parent: unknown } | null): unknown {
  return !changed || changed instanceof Actor ? changed : actorOf(changed.parent as typeof changed);
}

/** A figure's sheet also depends on its mount, its token's place and the time, and Foundry draws it again for none. */
export function keepFiguresShown(): void {
  const redraw = (parts: string[], isStale: (actor: Actor.Implementation) => boolean): void => {
    for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure"))
      if (isStale(sheet.document)) redrawSoon(sheet, parts);
  };
  const ofRiders = (isMount: (mount: Actor.Implementation | null) => boolean): void =>
    redraw(
      ["header", "gauges", "movement", "loadouts"],
      (actor) => actor.isFigure() && !!actor.system.mountUuid && isMount(mountOf(actor)),
    );
  /** A loadout takes in only what is within reach. */
  const ofLoadouts = (isMoved: (actor: Actor.Implementation) => boolean): void =>
    redraw(["loadouts"], (actor) => actor.isFigure() && actor.system.loadouts.length > 0 && isMoved(actor));

  onEach(
    ["updateActor", ...changesTo("Item", "ActiveEffect"), "packAndPace.ridersChanged"],
    (changed: { parent: unknown }) => ofRiders((mount) => !!mount && mount === actorOf(changed)),
  );
  onEach(["deleteActor", "deleteToken", "deleteScene"], () => ofRiders((mount) => !mount));
  onEach(changesTo("Token"), ({ actorId }: TokenDocument.Implementation) =>
    ofLoadouts(({ id }) => id === actorId),
  );
  onEach(["updateWorldTime", "updateCombat"], () =>
    redraw(["effects"], (actor) => [...actor.allApplicableEffects()].some(({ isTemporary }) => isTemporary)),
  );
  onEach(["canvasReady", "deleteScene"], () => ofLoadouts(() => true));
}
