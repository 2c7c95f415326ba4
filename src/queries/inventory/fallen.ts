import { isCarried } from "../../rules/figure/item.ts";
import { type Entry, Inventory, topPlaceOf } from "../../rules/inventory/inventory.ts";
import { tokensOf } from "../actors.ts";
import { isDefeated } from "../defeat.ts";
import { isBeside } from "../space/distance.ts";
import { tokenFor, tokensOnOneScene } from "../space/spots.ts";
import { isTemplate, originalOf, tokensFrom } from "../template-actors.ts";
import { pilesOf } from "./piles.ts";

/** False for an actor whose goods show on another too, so that taking them would double them. */
export function hasOwnGoods(actor: Actor.Implementation): boolean {
  if (!actor.isFigure() || isTemplate(actor)) return false;
  // An unlinked token inherits all that is given to a linked token of the same actor.
  const original = originalOf(actor);
  return original === actor || isTemplate(original) || tokensFrom(original).linked.length === 0;
}

/** What is on a figure's body, outside any container. */
export function carriedBy(
  actor: Actor.Implementation,
  inventory: Inventory = new Inventory(actor.figure),
): Entry[] {
  return inventory.roots.filter((entry) => isCarried(topPlaceOf(entry)));
}

/** The ids of what a token's figure carries, and of what it has dropped on that scene. */
export function lootOn({ actor, parent }: TokenDocument.Implementation): string[] {
  if (!actor || !hasOwnGoods(actor)) return [];
  const dropped = pilesOf(actor, false).filter(({ spot }) => spot.sceneId === parent?.id);
  return [...carriedBy(actor).map(({ id }) => id), ...dropped.flatMap(({ itemIds }) => itemIds)];
}

/** Whether a figure lies defeated, in plain view, beside the searcher's token. */
export function maySearch(
  searcher: Actor.Implementation,
  fallen: Actor.Implementation,
  sceneId: string | null,
): boolean {
  if (searcher === fallen || !searcher.isFigure() || !isDefeated(fallen) || isDefeated(searcher))
    return false;
  const own = tokensOnOneScene(searcher, sceneId);
  const isNear = (token: TokenDocument.Implementation): boolean =>
    !token.hidden && own.some((each) => isBeside(each, token));
  return hasOwnGoods(fallen) && tokensOf(fallen).some(isNear);
}

/** Whether a searcher can take these items: they are on the body, and not put away somewhere else. */
export function areOnBody(fallen: Actor.Implementation, itemIds: readonly string[]): boolean {
  const { entries } = new Inventory(fallen.figure);
  return itemIds.every((id) => {
    const entry = entries.get(id);
    return !entry || isCarried(topPlaceOf(entry));
  });
}

/** The figures that a searcher could search now. */
export function fallenBeside(searcher: Actor.Implementation, sceneId: string | null): Actor.Implementation[] {
  const tokens = tokenFor(searcher, sceneId)?.parent?.tokens.contents ?? [];
  return [...new Set(tokens.flatMap(({ actor }) => actor ?? []))].filter((actor) =>
    maySearch(searcher, actor, sceneId),
  );
}
