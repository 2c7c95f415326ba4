/** A world actor or an unlinked token's actor, whichever scene this client is viewing. */
export function findActor(uuid: string): Actor.Implementation | null {
  const [kind, id = "", , tokenId = ""] = uuid.split(".");
  const actor = kind === "Actor" ? game.actors.get(id) : game.scenes.get(id)?.tokens.get(tokenId)?.actor;
  return actor?.uuid === uuid ? actor : null;
}

export function owns(user: User.Implementation, actor: Actor.Implementation): boolean {
  return actor.testUserPermission(user, "OWNER");
}

export function observes(actor: Actor.Implementation): boolean {
  return actor.testUserPermission(game.user, "OBSERVER");
}

/** Every token of an actor, on every scene. */
export function tokensOf(actor: Actor.Implementation): TokenDocument.Implementation[] {
  if (actor.token) return [actor.token];
  return game.scenes.contents.flatMap((scene) =>
    scene.tokens.filter((token) => token.actorLink && token.actorId === actor.id),
  );
}

/** The actors of the world and of every unlinked token. */
export function allActors(): Actor.Implementation[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  return [...game.actors, ...tokens.flatMap((token) => token.actor ?? [])];
}
