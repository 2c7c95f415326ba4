import { Inventory, rootOf } from "../../rules/inventory/inventory.ts";
import { holdersIn, rulesFor } from "../../rules/inventory/kinds.ts";
import type { MoveOperation, Operation } from "../../rules/inventory/operations.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { findActor, isHiddenFrom, nameFor, owns } from "../actors.ts";
import { isBorne } from "../burdens.ts";
import { isDefeated } from "../defeat.ts";
import { reachOf } from "../space/spots.ts";
import { isCopy, isOpenStash, isShop, isTemplate } from "../template-actors.ts";
import { areOnBody, maySearch } from "./fallen.ts";
import { isConcealed, pilesOf } from "./piles.ts";
import { checkStashes, figuresOf } from "./stash-reach.ts";

type Permitted = Outcome<{ operation: Operation }>;

/** Whether this user may help themselves from a stash: it is open to players, they may look into it, and it is no shop. */
export function isLootable(actor: Actor.Implementation, user: User.Implementation = game.user): boolean {
  return (
    isOpenStash(actor) && !isShop(actor) && actor.testUserPermission(user, "OBSERVER") && !isTemplate(actor)
  );
}

/** Whether all the items lie on the ground beside the taker's token, where anyone may pick them up. */
function lieBeside(
  source: Actor.Implementation,
  itemIds: readonly string[],
  taker: Actor.Implementation,
  sceneId: string | null,
): boolean {
  const { entries } = new Inventory(source.figure);
  const reaches = reachOf(taker, sceneId);
  const piles = pilesOf(source).filter(({ spot }) => !isConcealed(spot) && reaches(spot, false));
  const near = new Set(piles.flatMap((pile) => pile.itemIds));
  return itemIds.every((id) => {
    const entry = entries.get(id);
    return !!entry && near.has(rootOf(entry).id);
  });
}

/** A giver cannot dress or arm another's figure, nor probe the containers of one that they cannot see. */
function asGift(
  operation: MoveOperation,
  user: User.Implementation,
  target: Actor.Implementation,
): MoveOperation {
  const mayChoose =
    operation.destination?.place === "container" && target.testUserPermission(user, "OBSERVER");
  return { ...operation, destination: mayChoose ? operation.destination : undefined, beforeId: undefined };
}

/** Whether an actor is a shop that this user can deal with only at its counter. */
export function isAnothersShop(actor: Actor.Implementation, user: User.Implementation = game.user): boolean {
  return isShop(actor) && !owns(user, actor);
}

export function denied(actor: Actor.Implementation, user: User.Implementation): Refusal {
  if (isHiddenFrom(user, actor)) return refuse("actorMissing");
  if (isAnothersShop(actor, user) && actor.testUserPermission(user, "OBSERVER"))
    return refuse("onlyByTrade", { name: nameFor(user, actor) });
  return refuse(actor.type === "stash" && !isLootable(actor, user) ? "stashClosed" : "notYours", {
    name: nameFor(user, actor),
  });
}

function permitMove(
  operation: MoveOperation,
  user: User.Implementation,
  source: Actor.Implementation,
  sceneId: string | null,
): Permitted {
  const target = findActor(operation.to ?? operation.holder);
  if (!target) return refuse("actorMissing");
  if (owns(user, source))
    return { ok: true, operation: owns(user, target) ? operation : asGift(operation, user, target) };
  const isSearch = maySearch(target, source, sceneId) && areOnBody(source, operation.itemIds);
  if (isSearch && owns(user, target)) return { ok: true, operation: { ...operation, lend: false } };
  const mayTake =
    owns(user, target) && (isLootable(source, user) || lieBeside(source, operation.itemIds, target, sceneId));
  // Within an open stash, or from one to another, as from a hoard onto a cart.
  const maySort = isLootable(source, user) && isLootable(target, user);
  return mayTake || maySort ? { ok: true, operation } : denied(source, user);
}

/** Goods that pass to or from a template or a copy would be there twice. Only those who can see it are told why. */
function checkHolders(actors: readonly Actor.Implementation[], user: User.Implementation): Refusal | null {
  const isExchange = new Set(actors).size > 1;
  for (const actor of actors) {
    const reason = isTemplate(actor)
      ? (isExchange || !user.isGM) && "isTemplate"
      : isExchange && !user.isGM && isCopy(actor) && "isCopy";
    if (!reason) continue;
    const isKnown = actor.testUserPermission(user, "LIMITED");
    return isKnown ? refuse(reason, { name: nameFor(user, actor) }) : denied(actor, user);
  }
  return null;
}

/** Nothing passes to or from another's shop but at its `counter`, and that only while the shop is open to the user. */
function checkShops(
  actors: readonly Actor.Implementation[],
  counter: Actor.Implementation | undefined,
  user: User.Implementation,
): Refusal | null {
  const barred = actors.find((actor) =>
    actor === counter ? !actor.testUserPermission(user, "OBSERVER") : isAnothersShop(actor, user),
  );
  return barred ? denied(barred, user) : null;
}

/** Whether an operation's items are on a fallen figure that one of the user's figures can search. */
function isSearched(
  operation: Operation,
  fallen: Actor.Implementation,
  user: User.Implementation,
  sceneId: string | null,
): boolean {
  return (
    operation.kind === "setState" &&
    isDefeated(fallen) &&
    areOnBody(fallen, operation.itemIds) &&
    figuresOf(user, sceneId).some((searcher) => maySearch(searcher, fallen, sceneId))
  );
}

function permitByRule(
  operation: Operation,
  actor: Actor.Implementation,
  actors: readonly Actor.Implementation[],
  user: User.Implementation,
  sceneId: string | null,
): Permitted {
  const { permission } = rulesFor(operation);
  const rule = typeof permission === "function" ? permission(operation) : permission;
  const counter = rule === "customer" ? actors[1] : undefined;
  const refusal = checkHolders(actors, user) ?? checkShops(actors, counter, user);
  if (refusal) return refusal;
  const granted: Permitted = { ok: true, operation };
  const toOwner = (): Permitted => (owns(user, actor) ? granted : denied(actor, user));
  switch (rule) {
    case "owner":
    case "customer":
      return toOwner();
    case "gm":
      return user.isGM ? granted : refuse("gmOnly");
    case "looter":
      return isLootable(actor, user) || isSearched(operation, actor, user, sceneId) ? granted : toOwner();
    case "anyOwner":
      return actors.some((each) => owns(user, each)) ? granted : denied(actor, user);
    case "taker": {
      const giver = actors.findLast((each) => !owns(user, each) && !isLootable(each, user));
      return giver ? denied(giver, user) : toOwner();
    }
    case "mover":
      return permitMove(operation as MoveOperation, user, actor, sceneId);
  }
}

/**
 * The operation as far as the user may have it, or why they may not. A shop is everywhere, so while a change `isShopping`,
 * a cart that is being drawn is at the counter too, and can pay, be paid and trade wherever the tokens are.
 */
export function permit(
  operation: Operation,
  user: User.Implementation,
  sceneId: string | null,
  ignoreReach: boolean,
  isShopping: boolean = false,
): Permitted {
  const keys = holdersIn(operation);
  const actors = keys.flatMap((key) => findActor(key) ?? []).filter((each) => !isHiddenFrom(user, each));
  const [actor] = actors;
  if (!actor || actors.length < keys.length) return refuse("actorMissing");
  const permitted = permitByRule(operation, actor, actors, user, sceneId);
  const isAtCounter = isShopping && (operation.kind === "pay" || operation.kind === "trade");
  const toReach = actors.filter((each) => each.isFigure() || !(isAtCounter && isBorne(each)));
  return (permitted.ok && !ignoreReach && checkStashes(toReach, user, sceneId)) || permitted;
}
