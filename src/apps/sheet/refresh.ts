import { changesTo, onEach, onUpdate } from "../../hooks.ts";
import { mayBeKey } from "../../queries/inventory/secrets.ts";
import { seatOf } from "../../queries/riders.ts";
import { withTokenActors } from "../../queries/template-actors.ts";
import { isLocked } from "../../rules/inventory/inventory.ts";
import { redrawFigures, redrawSoon } from "../redraw.ts";
import { openWindows, type Sheet } from "../windows.ts";
import type { StashSheet } from "./stash-sheet.ts";

/** The actor that a changed document is or belongs to. */
function actorOf(changed: { parent: unknown } | null): unknown {
  return !changed || changed instanceof Actor ? changed : actorOf(changed.parent as typeof changed);
}

/** A figure's sheet also depends on its mount, its token's place and the time, and Foundry draws it again for none. */
export function keepFiguresShown(): void {
  const ofRiders = (isMount: (mount: Actor.Implementation | null) => boolean): void =>
    redrawFigures(
      ["header", "gauges", "creature", "movement", "loadouts"],
      (actor) => actor.isFigure() && !!actor.system.mountUuid && isMount(seatOf(actor)),
    );
  /** A loadout takes in only what is within reach. */
  const ofLoadouts = (isMoved: (actor: Actor.Implementation) => boolean): void =>
    redrawFigures(
      ["loadouts"],
      (actor) => actor.isFigure() && actor.system.loadouts.length > 0 && isMoved(actor),
    );

  onEach(
    ["updateActor", ...changesTo("Item", "ActiveEffect"), "packAndPace.ridersChanged"],
    (changed: { parent: unknown }) => ofRiders((mount) => !!mount && mount === actorOf(changed)),
  );
  onEach(["deleteActor", "deleteToken", "deleteScene"], () => ofRiders((mount) => !mount));
  onEach(changesTo("Token"), ({ actorId }: TokenDocument.Implementation) =>
    ofLoadouts(({ id }) => id === actorId),
  );
  onEach(["updateWorldTime", "updateCombat"], () =>
    redrawFigures(["effects"], (actor) =>
      [...actor.allApplicableEffects()].some(({ isTemporary }) => isTemporary),
    ),
  );
  onEach(["canvasReady", "deleteScene"], () => ofLoadouts(() => true));
}

/** Foundry leaves a sheet open when its user loses the right to see it. */
function closeForbiddenSheets(actor: Actor.Implementation): void {
  if (game.user.isGM) return;
  for (const each of withTokenActors(actor)) {
    const forbidden = [
      ...(each.testUserPermission(game.user, "LIMITED") ? [] : [each]),
      ...(each.testUserPermission(game.user, "OBSERVER") ? [] : each.items),
    ];
    for (const { apps } of forbidden) for (const app of Object.values(apps)) void app.close();
  }
}

/** Once a token is linked, the actor that it had is gone, and nothing on that actor's sheets would work. */
function closeTokenSheets(token: TokenDocument.Implementation): void {
  for (const app of Array.from(foundry.applications.instances.values())) {
    const shown = "document" in app ? app.document : undefined;
    const actor = shown instanceof Item ? shown.actor : shown;
    if (actor instanceof Actor && actor.token === token) void app.close();
  }
}

/** A key that one of the user's figures gains or loses changes what they see into on every other sheet. */
function redrawLocks(changed: Item.Implementation): void {
  if (!mayBeKey(changed)) return;
  for (const sheet of ["pp-figure", "pp-stash"].flatMap(openWindows<Sheet<Actor.Implementation>>))
    if (sheet.document !== changed.actor && sheet.document.figure.items?.some(isLocked)) redrawSoon(sheet);
}

/** Closes or draws again the sheets that a change of ownership, keys or tokens has outdated. */
export function closeStaleSheets(): void {
  // An actor becomes a template, or ceases to be one, without any write to it.
  onEach(["createToken", "deleteToken"], (token: TokenDocument.Implementation) => {
    if (!token.actorLink) token.baseActor?.render();
  });
  Hooks.on("updateActor", (actor, changes) => {
    if (actor.type === "stash" || Object.keys(changes).some((key) => key.endsWith("ownership")))
      closeForbiddenSheets(actor);
  });
  // A stash is hidden or revealed with its tokens.
  onEach(changesTo("Token"), ({ baseActor }: TokenDocument.Implementation) => {
    if (game.user.isGM || baseActor?.type !== "stash") return;
    closeForbiddenSheets(baseActor);
    void ui.actors?.render();
  });
  onEach(
    [...changesTo("Token", "Wall", "Combat", "Combatant"), "updateActor", "updateScene", "canvasReady"],
    () => {
      for (const sheet of openWindows<StashSheet>("pp-stash")) sheet.followReach();
    },
  );
  onEach(changesTo("Item"), redrawLocks);
  onUpdate("Token", ["actorLink"], (token) => {
    token.baseActor?.render();
    if (token.actorLink) closeTokenSheets(token);
  });
}
