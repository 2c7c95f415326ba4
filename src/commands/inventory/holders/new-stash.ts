import { levelOf, levelOfSpot } from "../../../queries/levels.ts";
import type { Spot } from "../../../rules/figure/item.ts";
import { type Outcome, refuse } from "../../../rules/refusal.ts";
import { applyChange } from "../change.ts";
import { moving } from "../gestures.ts";

export interface NewStash {
  data: Actor.CreateData;
  /** Where its token goes, and whether that is hidden. */
  spot: Spot;
  hidden: boolean;
  goods: readonly { actor: Actor.Implementation; itemIds: readonly string[] }[];
}

/** Moves goods into a new stash on the map, all or none. Call this only from a request handler, on a GM's tab. */
export async function moveIntoNewStash(
  { data, spot, hidden, goods }: NewStash,
  user: User.Implementation,
  charging: Parameters<typeof applyChange>[2],
): Promise<Outcome<{ stashUuid: string }>> {
  const stash = await Actor.implementation.create(data);
  if (!stash) return refuse("writeFailed");
  const operations = goods.map(({ actor, itemIds }) => moving(actor, itemIds, stash));
  const moved = await applyChange({ operations, sceneId: spot.sceneId, waive: true }, user, charging);
  if (!moved.ok && stash.items.size === 0) await stash.delete();
  if (!moved.ok) return moved;
  const scene = game.scenes.get(spot.sceneId);
  if (scene) {
    const marker = await stash.getTokenDocument({
      x: Math.round(spot.x - scene.grid.sizeX / 2),
      y: Math.round(spot.y - scene.grid.sizeY / 2),
      elevation: spot.elevation,
      hidden,
      ...levelOf(scene.tokens.get(spot.tokenId)),
      ...levelOfSpot(spot),
    });
    await scene.createEmbeddedDocuments("Token", [marker.toObject()]);
  }
  return { ok: true, stashUuid: stash.uuid };
}
