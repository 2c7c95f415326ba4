import type { Spot } from "../../rules/figure/item.ts";
import type { Holder } from "../../rules/inventory/draft.ts";
import { nameFor, tokensOf } from "../actors.ts";
import { levelOf, levelOfSpot } from "../levels.ts";
import { mountOf } from "../riders.ts";
import { type Seen, WRITTEN } from "../seen.ts";

/** Farther than a diagonal neighbor on squares (1.41 cells), nearer than the second ring on hexes (1.73). */
const REACH_IN_CELLS = 1.5;

/** Reads the stored position, since the prepared one lags behind while a token is animated. */
export function spotOf(token: TokenDocument.Implementation): Spot {
  const { x, y, elevation, width, height } = token._source;
  const center = token.getCenterPoint({
    x,
    y,
    elevation,
    width,
    height,
    shape: token.shape as CONST.TOKEN_SHAPES,
  });
  return {
    sceneId: token.parent?.id ?? "",
    tokenId: token.id ?? "",
    x: Math.round(center.x),
    y: Math.round(center.y),
    elevation,
    level: "",
    ...levelOf(token),
  };
}

export function isBeside(token: TokenDocument.Implementation, spot: Spot): boolean {
  const grid = token.parent?.id === spot.sceneId ? token.parent.grid : null;
  if (!grid) return false;
  const [center, { level }] = [spotOf(token), levelOfSpot(spot)];
  if (level && center.level !== level) return false;
  const { width, height } = token.getSize();
  // A large token reaches out from its outermost cells.
  const gap = (apart: number, span: number): number =>
    Math.max(0, Math.abs(apart) - Math.max(0, span - grid.size) / 2);
  const distance = Math.hypot(gap(center.x - spot.x, width), gap(center.y - spot.y, height));
  return (
    distance <= REACH_IN_CELLS * grid.size && Math.abs(center.elevation - spot.elevation) <= grid.distance
  );
}

/** The token that stands for an actor: the one on the given scene, else on the active scene, else any. */
export function tokenFor(
  actor: Actor.Implementation,
  sceneId: string | null,
): TokenDocument.Implementation | undefined {
  const tokens = tokensOf(actor);
  return (
    tokens.find(({ parent }) => parent?.id === sceneId) ??
    tokens.find(({ parent }) => parent?.active) ??
    tokens[0]
  );
}

/**
 * Makes the test of whether an actor can reach a spot. Finding its tokens means looking at all in the world, so that is
 * done once, and only if a spot is asked about. Keep the test no longer than the tokens stand still.
 *
 * A figure is on one scene at a time, so a token that it left on another reaches nothing.
 * Without a token, or once the scene is gone, it can always reach its own things.
 */
export function reachOf(
  actor: Actor.Implementation,
  sceneId: string | null,
): (spot: Spot, own: boolean) => boolean {
  let tokens: TokenDocument.Implementation[] | undefined;
  const answers = new Map<string, boolean>();
  return (spot, own) => {
    tokens ??= tokensOnOneScene(actor, sceneId);
    if (own && (tokens.length === 0 || !game.scenes.has(spot.sceneId))) return true;
    const key = [spot.sceneId, spot.x, spot.y, spot.elevation, spot.level].join();
    const answer = answers.get(key) ?? tokens.some((token) => isBeside(token, spot));
    answers.set(key, answer);
    return answer;
  };
}

function tokensOnOneScene(
  actor: Actor.Implementation,
  sceneId: string | null,
): TokenDocument.Implementation[] {
  const scene = tokenFor(actor, sceneId)?.parent;
  return tokensOf(actor).filter(({ parent }) => scene && parent === scene);
}

/** Where an actor stands, if it has a token. */
export function whereIs(actor: Actor.Implementation, sceneId: string | null): Spot | null {
  const token = tokenFor(actor, sceneId);
  return token ? spotOf(token) : null;
}

export function holderOf(
  actor: Actor.Implementation,
  sceneId: string | null,
  ignoreReach: boolean = false,
  user: User.Implementation = game.user,
  seen: Seen = WRITTEN,
): Holder {
  return {
    key: actor.uuid,
    figure: { ...seen.figureOf(actor), name: nameFor(user, actor) },
    mountKey: mountOf(actor)?.uuid,
    here: whereIs(actor, sceneId),
    reaches: ignoreReach ? () => true : reachOf(actor, sceneId),
  };
}
