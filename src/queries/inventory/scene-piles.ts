import { findActor } from "../actors.ts";
import { isBeside } from "../space/distance.ts";
import { isConcealed, type Pile, pilesOf } from "./piles.ts";

/** A pile on the viewed scene, with the actor whose items they are. */
export interface OwnedPile extends Pile {
  owner: Actor.Implementation;
}

/** By owner. It is kept up to date one actor at a time, so that moving a token reads no inventory. */
const piles = new Map<string, OwnedPile[]>();

/** Looks again at what an actor has on the ground. True if it has or had anything on the viewed scene. */
export function notePiles(owner: Actor.Implementation): boolean {
  const here = pilesOf(owner).filter(({ spot }) => spot.sceneId === canvas.scene?.id);
  if (here.length === 0) return piles.delete(owner.uuid);
  piles.set(
    owner.uuid,
    here.map((pile) => ({ ...pile, owner })),
  );
  return true;
}

export function findPiles(): void {
  piles.clear();
  const unlinked =
    canvas.scene?.tokens.contents.flatMap((token) => (!token.actorLink && token.actor) || []) ?? [];
  for (const actor of [...game.actors, ...unlinked]) notePiles(actor);
}

/** A pile must not give away a hidden token, nor a room that the user has no sight of. */
function isPileSeen({ owner, spot }: OwnedPile): boolean {
  if (owner.isOwner) return true;
  const { visibility } = canvas;
  if (isConcealed(spot)) return false;
  return !visibility?.tokenVision || visibility.testVisibility({ ...spot });
}

export function seenPiles(): OwnedPile[] {
  return [...piles.values()]
    .flat()
    .filter(({ owner }) => findActor(owner.uuid))
    .filter(isPileSeen);
}

export function pilesBeside(token: TokenDocument.Implementation): OwnedPile[] {
  return seenPiles().filter(({ spot }) => isBeside(token, spot));
}

export function itemsIn({ owner, itemIds }: OwnedPile): Item.Implementation[] {
  return itemIds.flatMap((id) => owner.items.get(id) ?? []);
}
