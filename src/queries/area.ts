// Whom an item or a skill can be used on, and who else it then acts on.
import { asFigureItem } from "../data/adapter.ts";
import { isUnidentified } from "../rules/figure/item.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import type { Acting } from "./acting.ts";
import { activationOf, takesTarget } from "./activation.ts";
import { type FigureActor, nameFor, owns, tokensOf } from "./actors.ts";
import { distanceBetween, gridOf, isWalledOff, isWithin } from "./space/distance.ts";
import { isSeen } from "./space/sight.ts";
import { tokenFor } from "./space/spots.ts";

type Token = TokenDocument.Implementation;

type Aimer = Pick<Acting, "actor" | "user" | "sceneId">;

/** A figure that a use acts on, and the token by which it is reached. */
export interface Struck {
  actor: FigureActor;
  token: Token | undefined;
}

/** Whether this user may be told that a figure is struck. */
export function isInView({ actor, token }: Struck): boolean {
  return !token || isSeen(token) || (actor.isOwner && !token.hidden);
}

/** Without tokens there is no distance to check, which is good enough only between a user's own figures. */
function reach(
  { actor, user, sceneId }: Aimer,
  item: Item.Implementation,
  target: FigureActor,
): Outcome<{ token: Token | undefined }> {
  const [own, tokens, range] = [tokenFor(actor, sceneId), tokensOf(target), activationOf(item)?.range ?? 1];
  if (target.uuid === actor.uuid) return { ok: true, token: own };
  const [name, isOwned] = [nameFor(user, target), owns(user, target)];
  const isMeasured = !!own && tokens.length > 0;
  if (range > 0 && !isMeasured && isOwned) return { ok: true, token: tokenFor(target, sceneId) };
  const near = tokens.filter(
    (token) => own && range > 0 && (isOwned || !token.hidden) && isWithin(own, token, range),
  );
  if (!own || near.length === 0) {
    if (range === 1 || (!user.isGM && isUnidentified(asFigureItem(item))))
      return refuse("targetTooFar", { name });
    return range === 0 ? refuse("onlyOnSelf") : refuse("targetOutOfRange", { name, count: range });
  }
  const token = near.find((each) => !isWalledOff(own, each, "sight"));
  return token ? { ok: true, token } : refuse("noLineOfSight", { name });
}

/** Measuring is slow, so this first drops the tokens that are plainly too far. A rider may count as wide as any mount. */
function tokensNear(center: Token, cells: number): Token[] {
  const [tokens, { sizeX, sizeY }] = [center.parent?.tokens.contents ?? [], gridOf(center)];
  const widest = tokens.reduce((most, { _source: { width, height } }) => Math.max(most, width, height), 1);
  const most = (cells + 2 * widest + 1) * Math.max(sizeX, sizeY);
  const { x, y } = center._source;
  return tokens.filter(({ _source: at }) => Math.abs(at.x - x) <= most && Math.abs(at.y - y) <= most);
}

/** The figures within some cells of a token with no wall between, nearest first. One with several tokens counts once. */
function figuresAround(center: Token, cells: number): Struck[] {
  const found = tokensNear(center, cells)
    .filter((token) => isWithin(center, token, cells) && !isWalledOff(center, token, "sight"))
    .map((token) => ({ token, cells: distanceBetween(center, token).cells }))
    .sort((a, b) => Number(a.token.hidden) - Number(b.token.hidden) || a.cells - b.cells)
    .flatMap(({ token }) => (token.actor?.isFigure() ? { actor: token.actor, token } : []));
  return found.filter(({ actor }, index) => found.findIndex((other) => other.actor === actor) === index);
}

/** Checks a target's range and line of sight. `struck` is the target, and then the others in the radius. */
export function aimAt(
  aimer: Aimer,
  item: Item.Implementation,
  target: Actor.Implementation | null,
): Outcome<{ target: FigureActor; struck: Struck[] }> {
  if (!target) return refuse("actorMissing");
  if (!target.isFigure()) return refuse("notAFigure", { name: nameFor(aimer.user, target) });
  const reached = reach(aimer, item, target);
  if (!reached.ok) return reached;
  const [{ token }, radius] = [reached, takesTarget(item) && activationOf(item)?.radius];
  if (!token || !radius) return { ok: true, target, struck: [{ actor: target, token }] };
  // Only a GM can write to a hidden figure. To refuse only when one is in the area would give it away.
  if (!game.users.activeGM) return refuse("noGm");
  const others = figuresAround(token, radius).filter((each) => each.actor !== target);
  return { ok: true, target, struck: [{ actor: target, token }, ...others] };
}

/** The figures that a user could pick as the target. A hidden one is never among them, even for the GM. */
export function figuresInRange({ actor, sceneId }: Aimer, item: Item.Implementation): FigureActor[] {
  const [own, range] = [tokenFor(actor, sceneId), activationOf(item)?.range];
  const around = own && range ? figuresAround(own, range) : [];
  return around
    .filter((each) => !each.token?.hidden && isInView(each) && each.actor !== actor)
    .map((each) => each.actor);
}
