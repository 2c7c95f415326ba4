import { field, type FigureItem, type Spot } from "../../rules/figure/item.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { heirOf, originalOf } from "../template-actors.ts";

/** What one actor has lying at one spot. */
export interface Pile {
  spot: Spot;
  itemIds: string[];
}

function keyOf(item: FigureItem | undefined): string {
  const spot = item && field(item, "ground");
  return spot ? [spot.sceneId, spot.tokenId, spot.x, spot.y, spot.elevation, spot.level].join() : "";
}

/** With `inherited` false, an unlinked token's actor leaves out the piles that are its sidebar actor's too. */
export function pilesOf(actor: Actor.Implementation, inherited: boolean = true): Pile[] {
  if (!actor.figure.items?.some((item) => item.system?.ground)) return [];
  const original = originalOf(actor);
  const isHeir = heirOf(original) === actor && (inherited || !actor.isToken);
  const originals = new Map(isHeir ? [] : original.figure.items?.map((item) => [item._id, item]));
  const piles = new Map<string, Pile>();
  for (const { id, item } of new Inventory(actor.figure).at("ground")) {
    const spot = field(item, "ground");
    if (!spot || keyOf(originals.get(id)) === keyOf(item)) continue;
    getOrAdd(piles, keyOf(item), { spot, itemIds: [] }).itemIds.push(id);
  }
  return [...piles.values()];
}

/** Whether a pile would give away the hidden token that dropped it. */
export function isConcealed({ sceneId, tokenId }: Spot): boolean {
  return !!game.scenes.get(sceneId)?.tokens.get(tokenId)?.hidden;
}
