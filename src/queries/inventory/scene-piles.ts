import { isBeside } from "../space/distance.ts";
import { isSightLimited } from "../space/sight.ts";
import { isConcealed, type Pile, pilesOf } from "./piles.ts";

/** A pile on the viewed scene, with the actor whose items they are. */
export interface OwnedPile extends Pile {
  owner: Actor.Implementation;
}

/** What each actor has on the viewed scene, so that moving a token reads no inventory. */
let known = new WeakMap<Actor.Implementation, OwnedPile[]>();

/** With no actor, those of all. */
export function forgetPiles(owner?: Actor.Implementation): void {
  if (owner) known.delete(owner);
  else known = new WeakMap();
}

function pilesHere(owner: Actor.Implementation): OwnedPile[] {
  const piles =
    known.get(owner) ??
    pilesOf(owner)
      .filter(({ spot }) => spot.sceneId === canvas.scene?.id)
      .map((pile) => ({ ...pile, owner }));
  known.set(owner, piles);
  return piles;
}

/** A pile must not give away a hidden token, nor a room that the user has no sight of. */
function isPileSeen({ owner, spot }: OwnedPile): boolean {
  if (owner.isOwner) return true;
  return !isConcealed(spot) && (!isSightLimited() || !!canvas.visibility?.testVisibility({ ...spot }));
}

export function seenPiles(): OwnedPile[] {
  const unlinked = canvas.scene?.tokens.contents.flatMap(
    ({ actorLink, actor }) => (!actorLink && actor) || [],
  );
  return [...game.actors, ...(unlinked ?? [])].flatMap(pilesHere).filter(isPileSeen);
}

export function pilesBeside(token: TokenDocument.Implementation): OwnedPile[] {
  return seenPiles().filter(({ spot }) => isBeside(token, spot));
}

export function itemsIn({ owner, itemIds }: OwnedPile): Item.Implementation[] {
  return itemIds.flatMap((id) => owner.items.get(id) ?? []);
}
