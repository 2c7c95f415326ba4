// An unlinked token's actor inherits every item of its sidebar actor, so the two show the same goods. What is here
// keeps one of them out of the players' reach. It is derived from the tokens, and so holds with no GM connected.

type Token = TokenDocument.Implementation;

/** The tokens, on every scene, that were placed from a sidebar actor. */
export function tokensFrom(actor: Actor.Implementation): { linked: Token[]; unlinked: Token[] } {
  const found: { linked: Token[]; unlinked: Token[] } = { linked: [], unlinked: [] };
  if (actor.isToken || actor.pack) return found;
  for (const scene of game.scenes)
    for (const token of scene.tokens)
      if (token.actorId === actor.id) found[token.actorLink ? "linked" : "unlinked"].push(token);
  return found;
}

/** A sidebar actor, and the actors of its unlinked tokens. */
export function withTokenActors(actor: Actor.Implementation): Actor.Implementation[] {
  return [actor, ...tokensFrom(actor).unlinked.flatMap((token) => token.actor ?? [])];
}

/** The sidebar actor behind an unlinked token's actor, or else the actor itself. */
export function originalOf(actor: Actor.Implementation): Actor.Implementation {
  return actor.token?.baseActor ?? actor;
}

export function isOpenStash(actor: Actor.Implementation): boolean {
  return "lootable" in actor.system && actor.system.lootable === true;
}

export function isShop(actor: Actor.Implementation): boolean {
  return "shop" in actor.system && !!actor.system.shop;
}

/** Whether players can take things from an actor, or will be able to once they join. */
export function isOpenToPlayers(actor: Actor.Implementation): boolean {
  return (
    isOpenStash(actor) ||
    (isShop(actor) && game.users.some((user) => !user.isGM && actor.testUserPermission(user, "OBSERVER"))) ||
    actor.hasPlayerOwner ||
    actor.ownership.default === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER
  );
}

/**
 * Whether an actor is only the original of unlinked tokens. One that is open to players stays so when its tokens are
 * deleted, or they could take from it what they have already taken from those.
 */
export function isTemplate(actor: Actor.Implementation): boolean {
  if (actor.isToken || actor.pack) return false;
  const { linked, unlinked } = tokensFrom(actor);
  const isTokenOpen = (token: Token): boolean => !!token.actor && isOpenToPlayers(token.actor);
  // Unlinked tokens inherit what the linked one is given. Several would each show it, and players could take it again
  // from one that is open to them.
  if (linked.length > 0)
    return (unlinked.length > 1 || unlinked.some(isTokenOpen)) && !isOpenToPlayers(actor);
  const isUnlinked = unlinked.length > 0 || !actor.prototypeToken.actorLink;
  return unlinked.length > 1 || (isUnlinked && isOpenToPlayers(actor));
}

/** Whether this is an unlinked token of an actor that players use themselves. All that they put there shows here too. */
export function isCopy(actor: Actor.Implementation): boolean {
  const original = originalOf(actor);
  return original !== actor && isOpenToPlayers(original) && tokensFrom(original).linked.length > 0;
}

/**
 * Who has those things of a sidebar actor that can exist only once, its seat on a mount and its piles on the ground:
 * the actor itself, or its only token if that is unlinked. Of several unlinked tokens, none has.
 */
export function heirOf(original: Actor.Implementation): Actor.Implementation | null {
  const { linked, unlinked } = tokensFrom(original);
  if (linked.length > 0 || unlinked.length === 0) return original;
  return (unlinked.length === 1 && unlinked[0]?.actor) || null;
}
