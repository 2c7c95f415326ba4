import { type Entry, Inventory, topPlaceOf } from "../../rules/inventory/inventory.ts";
import { isCarried } from "../../rules/figure/item.ts";
import { tokensOf } from "../actors.ts";
import { isDown } from "../combat/turn.ts";
import { isTemplate, originalOf, tokensFrom } from "../template-actors.ts";
import { pilesOf } from "./piles.ts";
import { reachOf, spotOf, tokenFor } from "./reach.ts";

type Token = TokenDocument.Implementation;

/** By its hit points, by Foundry's own status, or by the mark in a combat tracker. */
export function isDefeated(actor: Actor.Implementation): boolean {
  if (!actor.isFigure()) return false;
  return (
    isDown(actor) ||
    actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) ||
    game.combats.some(({ combatants }) => combatants.some((each) => each.defeated && each.actor === actor))
  );
}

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
export function lootOn({ actor, parent }: Token): string[] {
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
  const reaches = reachOf(searcher, sceneId);
  const isNear = (token: Token): boolean => !token.hidden && reaches(spotOf(token), false);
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
  const reaches = reachOf(searcher, sceneId);
  const near = tokens.filter((token) => reaches(spotOf(token), false));
  return [...new Set(near.flatMap(({ actor }) => actor ?? []))].filter((actor) =>
    maySearch(searcher, actor, sceneId),
  );
}
