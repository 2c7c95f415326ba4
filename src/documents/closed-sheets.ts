import { tokensFrom } from "./templates.ts";

/** Foundry leaves a sheet open when its user loses the right to see it. */
export function closeForbiddenSheets(actor: Actor.Implementation, changes: object): void {
  if (game.user.isGM || !Object.keys(changes).some((key) => key.endsWith("ownership"))) return;
  for (const each of [actor, ...tokensFrom(actor).unlinked.flatMap((token) => token.actor ?? [])]) {
    const forbidden = [
      ...(each.testUserPermission(game.user, "LIMITED") ? [] : [each]),
      ...(each.testUserPermission(game.user, "OBSERVER") ? [] : each.items),
    ];
    for (const { apps } of forbidden) for (const app of Object.values(apps)) void app.close();
  }
}
