import type { Spot } from "../../rules/figure/item.ts";
import { tokensOf } from "../actors.ts";
import { storedPosition } from "./bodies.ts";
import { isBeside } from "./distance.ts";
import { levelOf } from "./levels.ts";

export function spotOf(token: TokenDocument.Implementation): Spot {
  const position = storedPosition(token);
  const { x, y } = token.getCenterPoint(position);
  return {
    sceneId: token.parent?.id ?? "",
    tokenId: token.id ?? "",
    x: Math.round(x),
    y: Math.round(y),
    elevation: position.elevation,
    level: "",
    ...levelOf(token),
  };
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

/** A figure is on one scene at a time, so a token that it left on another reaches nothing. */
export function tokensOnOneScene(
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
