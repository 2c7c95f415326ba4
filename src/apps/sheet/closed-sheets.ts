import { onEach } from "../../hooks.ts";
import { withTokenActors } from "../../queries/template-actors.ts";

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
function closeTokenSheets(token: TokenDocument.Implementation): void {
  for (const app of Array.from(foundry.applications.instances.values())) {
    const shown = "document" in app ? app.document : undefined;
    const actor = shown instanceof Item ? shown.actor : shown;
    if (actor instanceof Actor && actor.token === token) void app.close();
  }
}

/** An actor becomes a template, or ceases to be one, without any write to it. */
function redrawOriginal(token: TokenDocument.Implementation): void {
  token.baseActor?.render();
}

/** Closes or draws again the sheets that a change of ownership or of tokens has outdated. */
export function closeStaleSheets(): void {
  onEach(["createToken", "deleteToken"], (token: TokenDocument.Implementation) => {
    if (!token.actorLink) redrawOriginal(token);
  });
  Hooks.on("updateActor", closeForbiddenSheets);
  Hooks.on("updateToken", (token, changes) => {
    if (!("actorLink" in changes)) return;
    redrawOriginal(token);
    if (token.actorLink) closeTokenSheets(token);
  });
}
