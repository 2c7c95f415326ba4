import { type Refusal, refuse } from "../../rules/refusal.ts";
import { isHiddenFrom, nameFor, owns, tokensOf, viewedSceneId } from "../actors.ts";
import { turnOf } from "../combat/turn.ts";
import { isBeside, isWalledOff } from "../space/distance.ts";
import { tokensOnOneScene } from "../space/spots.ts";
import { isShop } from "../template-actors.ts";

function hasToken(actor: Actor.Implementation): boolean {
  return tokensOf(actor).length > 0;
}

/** Whether a figure must go to an actor to use it. A shop, and a stash without tokens, are everywhere. */
function isPlaced(actor: Actor.Implementation): boolean {
  return actor.type === "stash" && !isShop(actor) && hasToken(actor);
}

/** Why a figure cannot get at a stash. One that has no token at all is trusted. */
function checkFigure(
  figure: Actor.Implementation,
  stash: Actor.Implementation,
  user: User.Implementation,
  sceneId: string | null,
): Refusal | null {
  const own = tokensOnOneScene(figure, sceneId);
  if (own.length === 0) return null;
  const ways = tokensOf(stash)
    .filter(({ hidden }) => !hidden)
    .flatMap((token) =>
      own.filter((each) => !isWalledOff(each, token)).map((each) => [each, token] as const),
    );
  const name = nameFor(user, stash);
  if (ways.length === 0) return refuse("stashOutOfReach", { name, figure: nameFor(user, figure) });
  const isNear = !turnOf(figure, sceneId) || ways.some((way) => isBeside(...way));
  return isNear ? null : refuse("notAdjacent", { name });
}

/** The first refusal, if there is one for each of some figures. */
export function checkAnyFigure(
  figures: readonly Actor.Implementation[],
  check: (figure: Actor.Implementation) => Refusal | null,
): Refusal | null {
  const refusals = figures.map(check);
  return refusals.includes(null) ? null : (refusals[0] ?? null);
}

/** The figures that a user can act through: those of the sidebar, and the unlinked tokens of one scene. */
export function figuresOf(user: User.Implementation, sceneId: string | null): Actor.Implementation[] {
  const unlinked = game.scenes.get(sceneId ?? "")?.tokens.filter(({ actorLink }) => !actorLink) ?? [];
  return [...game.actors, ...unlinked.flatMap(({ actor }) => actor ?? [])].filter(
    (actor) => actor.isFigure() && owns(user, actor),
  );
}

/** Those that say where a user is. One without a token counts only if none has any, or it would reach everywhere. */
function placedFiguresOf(user: User.Implementation, sceneId: string | null): Actor.Implementation[] {
  const owned = figuresOf(user, sceneId);
  const placed = owned.filter(hasToken);
  return placed.length > 0 ? placed : owned;
}

/**
 * Why the stashes among some holders are out of reach for an exchange between them all. Each figure among them must get
 * at each stash. A player who opens a stash, or deals from it to others, needs a figure of their own there too.
 */
export function checkStashes(
  holders: readonly Actor.Implementation[],
  user: User.Implementation = game.user,
  sceneId: string | null = viewedSceneId(),
): Refusal | null {
  if (holders.some((actor) => isHiddenFrom(user, actor))) return refuse("actorMissing");
  const stashes = holders.filter(isPlaced);
  if (stashes.length === 0) return null;
  const check = (figure: Actor.Implementation): Refusal | null =>
    stashes.map((stash) => checkFigure(figure, stash, user, sceneId)).find(Boolean) ?? null;
  const figures = holders.filter((actor) => actor.isFigure());
  const isTidying = new Set(holders).size === 1 && stashes.every((stash) => owns(user, stash));
  const isThere = figures.some((figure) => owns(user, figure) && hasToken(figure));
  const noHands =
    user.isGM || isTidying || isThere ? null : checkAnyFigure(placedFiguresOf(user, sceneId), check);
  return noHands ?? figures.map(check).find(Boolean) ?? null;
}

/** Why none of this user's figures can use a stash. The GM can always waive. */
export function checkOwnReach(stash: Actor.Implementation): Refusal | null {
  return game.user.isGM
    ? null
    : checkAnyFigure(placedFiguresOf(game.user, viewedSceneId()), (figure) => checkStashes([stash, figure]));
}

/** Whether this user cannot see what a stash holds, because it is not theirs and none of their figures can get at it. */
export function isOutOfSight(actor: Actor.Implementation): boolean {
  if (actor.isOwner || !isPlaced(actor)) return false;
  // Nothing can be measured on a scene until Foundry has prepared it.
  if (!game.ready) return true;
  const sceneId = viewedSceneId();
  return placedFiguresOf(game.user, sceneId).every((figure) =>
    checkFigure(figure, actor, game.user, sceneId),
  );
}
