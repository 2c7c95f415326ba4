import { gapOf, isInBounds } from "../../rules/movement/lines.ts";
import { tokensOf } from "../actors.ts";
import { bearersOf, isRider, trainOf } from "../burdens.ts";
import { isStanding } from "../defeat.ts";
import {
  bodyAt,
  cellsAcross,
  type Occupant,
  occupantAt,
  overlaps,
  PIXEL_LEEWAY,
  type Position,
  storedPosition,
} from "./bodies.ts";
import { gridOf, isWallOnWay } from "./distance.ts";
import { levelOf } from "./levels.ts";
import { occupancyOf } from "./occupancy.ts";

// Where the tokens of a train stand once one of them has moved.

type Token = TokenDocument.Implementation;
export type TokenPlace = Pick<Position, "x" | "y" | "elevation"> & { level?: string };

/** A follower that is farther than this many cells from the mover was left behind, and catches up. */
const MOST_APART = 4;

export function placeOf(token: Token): TokenPlace {
  const { x, y, elevation } = storedPosition(token);
  return { x, y, elevation, ...levelOf(token) };
}

function standing(token: Token, { x, y, elevation, level }: TokenPlace): Occupant {
  const position = { ...storedPosition(token), x, y, elevation, ...levelOf({ level }) };
  return occupantAt(token, gridOf(token), position);
}

/** An actor's token on the scene of another token: the nearest, if it has several. */
export function tokenNear(actor: Actor.Implementation, other: Token): Token | undefined {
  return tokensOf(actor)
    .filter(({ parent }) => parent === other.parent)
    .sort((a, b) => gapOf(a._source, other._source) - gapOf(b._source, other._source))[0];
}

/** The tokens that go where this one goes. */
export function followersOf(token: Token): Token[] {
  const others = token.actor ? trainOf(token.actor).slice(1) : [];
  return others.flatMap((actor) => tokenNear(actor, token) ?? []);
}

/** The place at which a token is over the middle of another. */
export function placeOn(token: Token, other: Token, place: TokenPlace = placeOf(other)): TokenPlace {
  const [own, { center }] = [standing(token, place), standing(other, place)];
  const centered = { ...place, x: place.x + center.x - own.center.x, y: place.y + center.y - own.center.y };
  const { x, y } = gridOf(token).isGridless ? centered : token.getSnappedPosition(centered);
  return { ...place, x: Math.round(x), y: Math.round(y) };
}

export function isOn(token: Token, other: Token, place: TokenPlace = placeOf(other)): boolean {
  return cellsAcross(gridOf(token), bodyAt(token, gridOf(token)), standing(other, place)) === 0;
}

/** A token's place, shifted as another was. The cells of a hex grid are no whole number of pixels apart. */
function alongside(token: Token, from: TokenPlace, to: TokenPlace): TokenPlace {
  const own = placeOf(token);
  const [x, y] = [own.x + to.x - from.x, own.y + to.y - from.y];
  const snapped = token.getSnappedPosition({ x, y });
  const isInCell = Math.hypot(snapped.x - x, snapped.y - y) <= PIXEL_LEEWAY;
  return {
    x: Math.round(isInCell ? snapped.x : x),
    y: Math.round(isInCell ? snapped.y : y),
    elevation: own.elevation + to.elevation - from.elevation,
    ...levelOf(to),
  };
}

/** Whether a token is a rider on the other, or a figure that lies in it. */
export function sitsOn({ actor }: Token, { actor: under }: Token): boolean {
  return !!actor && !!under && bearersOf(actor).includes(under) && (!under.isFigure() || isRider(actor));
}

/**
 * Each follower keeps its place beside the mover. If a wall or a figure is in the way, it falls in behind on the mover's
 * own path, and so gets through any door that the mover did.
 * @param path the mover's, cell by cell, from where it set out
 */
export function formation(
  mover: Token,
  path: readonly TokenPlace[],
  followers: readonly Token[],
): Map<Token, TokenPlace> {
  const [scene, from, to] = [mover.parent, path[0], path.at(-1)];
  if (!scene || !from || !to) return new Map();
  const [{ grid }, start, end] = [scene, standing(mover, from), standing(mover, to)];
  const placed = new Map<Token, TokenPlace>([[mover, to]]);
  const isFree = (body: Occupant): boolean => {
    const others = [...(occupancyOf(scene).near([body]) ?? [])].filter(
      ({ token }) => token !== mover && !token.hidden && !followers.includes(token),
    );
    const train = [...placed].map(([token, place]) => standing(token, place));
    return ![...others, ...train].some((other) => isStanding(other.token) && overlaps(grid, body, other));
  };
  const placeFor = (token: Token): TokenPlace => {
    // A seat and whoever sits on it stay one on top of the other, so the first of them to be placed decides.
    for (const [other, place] of placed) {
      const before = other === mover ? from : placeOf(other);
      if (!sitsOn(token, other) && !sitsOn(other, token)) continue;
      if (isOn(token, other, before)) return alongside(token, before, place);
      return isOn(token, other, place) ? placeOf(token) : placeOn(token, other, place);
    }
    const kept = alongside(token, from, to);
    const body = standing(token, kept);
    const canKeep =
      cellsAcross(grid, start, bodyAt(token, grid)) <= MOST_APART &&
      isInBounds(body.center, scene.dimensions.rect, -1) &&
      !isWallOnWay(end, body.center);
    const ways = [
      ...(canKeep ? [kept] : []),
      ...path.toReversed().map((step) => placeOn(token, mover, step)),
    ];
    return ways.find((place) => isFree(standing(token, place))) ?? placeOn(token, mover, from);
  };
  for (const token of followers) placed.set(token, placeFor(token));
  placed.delete(mover);
  return placed;
}
