/** Where the tokens of a new figure differ from Foundry's, by the path in a token's data. */
export function tokenDefaults(type: string): Record<string, unknown> {
  return {
    displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
    // Foundry turns a token the way that it moves, which would stand a portrait on its head. A mark shows the facing.
    lockRotation: true,
    ...(type === "character" && {
      // A character's tokens share one inventory. Those of a creature each have their own, until it comes into play.
      actorLink: true,
      // A new scene has token vision, and so is black to a player whose token does not see.
      "sight.enabled": true,
      disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY,
    }),
  };
}
