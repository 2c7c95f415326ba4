import { type Entry, Inventory, topPlaceOf } from "../../rules/inventory/inventory.ts";
import { isCarried } from "../../rules/figure/item.ts";
import { tokensOf } from "../actors.ts";
import { isCopy, isTemplate } from "../template-actors.ts";
import { canReach, spotOf, tokenFor } from "./reach.ts";

type Token = TokenDocument.Implementation;

/** By Foundry's own status, or by the mark in a combat tracker. */
export function isDefeated(actor: Actor.Implementation): boolean {
  if (!actor.isFigure()) return false;
  return (
    actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) ||
    game.combats.some(({ combatants }) => combatants.some((each) => each.defeated && each.actor === actor))
  );
}

/** False for an actor whose goods show on another too, so that taking them would double them. */
export function hasOwnGoods(actor: Actor.Implementation): boolean {
  return actor.isFigure() && !isTemplate(actor) && !isCopy(actor);
}

/** What is on a figure's body, outside any container. */
export function carriedBy(actor: Actor.Implementation): Entry[] {
  return new Inventory(actor.figure).roots.filter((entry) => isCarried(topPlaceOf(entry)));
}

/** Whether a figure lies defeated, in plain view, beside the searcher's token. */
export function maySearch(
  searcher: Actor.Implementation,
  fallen: Actor.Implementation,
  sceneId: string | null,
): boolean {
  if (searcher === fallen || !searcher.isFigure() || !isDefeated(fallen) || isDefeated(searcher))
    return false;
  const isNear = (token: Token): boolean =>
    !token.hidden && canReach(searcher, spotOf(token), false, sceneId);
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
  const near = tokens.filter((token) => canReach(searcher, spotOf(token), false, sceneId));
  return [...new Set(near.flatMap(({ actor }) => actor ?? []))].filter((actor) =>
    maySearch(searcher, actor, sceneId),
  );
}
