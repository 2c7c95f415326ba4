import { withTokenActors } from "./templates.ts";

/** Foundry leaves a sheet open when its user loses the right to see it. */
function closeForbiddenSheets(actor: Actor.Implementation, changes: object): void {
  if (game.user.isGM || !Object.keys(changes).some((key) => key.endsWith("ownership"))) return;
  for (const each of withTokenActors(actor)) {
    const forbidden = [
      ...(each.testUserPermission(game.user, "LIMITED") ? [] : [each]),
      ...(each.testUserPermission(game.user, "OBSERVER") ? [] : each.items),
    ];
    for (const { apps } of forbidden) for (const app of Object.values(apps)) void app.close();
  }
}

/** Once a token is linked, the actor that it had is gone, and nothing on that actor's sheets would work. */
function closeTokenSheets(token: TokenDocument.Implementation, changes: object): void {
  if (!("actorLink" in changes) || !token.actorLink) return;
  for (const app of Array.from(foundry.applications.instances.values())) {
    const shown = "document" in app ? app.document : undefined;
    const actor = shown instanceof Item ? shown.actor : shown;
    if (actor instanceof Actor && actor.token === token) void app.close();
  }
}

export function closeStaleSheets(): void {
  Hooks.on("updateActor", closeForbiddenSheets);
  Hooks.on("updateToken", closeTokenSheets);
}
