import type { Bearing } from "../../rules/combat/attack.ts";
import { arcOf, type Position } from "../../rules/combat/facing.ts";
import { tokensOf } from "../actors.ts";
import { spotOf } from "../inventory/reach.ts";
import { storedPosition } from "../movement/bodies.ts";
import { zoneAt, zonesOf } from "../movement/scene.ts";
import { mountOf } from "../riders.ts";
import { arcTo, facingOf } from "./facing.ts";

type Token = TokenDocument.Implementation;

const SLACK = 1e-6;

function positionOf(token: Token): TokenDocument.Position {
  return { ...storedPosition(token), shape: token.shape as CONST.TOKEN_SHAPES };
}

/** The centers of the cells that a token covers. Without a grid, or if it is too small to cover one, its own center. */
function cellsOf(token: Token): Position[] {
  const grid = token.parent?.grid;
  const offsets = grid && !grid.isGridless ? token.getOccupiedGridSpaceOffsets(positionOf(token)) : [];
  const { x, y } = spotOf(token);
  return grid && offsets.length > 0 ? offsets.map(({ i, j }) => grid.getCenterPoint({ i, j })) : [{ x, y }];
}

/** Without a grid: between the outermost cells that the two would cover, to the nearest cell. */
function gridlessCells(one: Token, other: Token, cell: number): number {
  const [from, to] = [spotOf(one), spotOf(other)];
  const gap = (axis: "x" | "y", span: "width" | "height"): number => {
    const bulk = Math.max(0, one._source[span] - 1) + Math.max(0, other._source[span] - 1);
    return Math.max(0, Math.abs(from[axis] - to[axis]) / cell - bulk / 2);
  };
  return Math.max(0, Math.ceil(Math.hypot(gap("x", "width"), gap("y", "height")) - 0.5));
}

/** Between their nearest cells, as the scene's ruler counts. A neighbor is 1 away, whatever a diagonal costs. */
function cellsAcross(one: Token, other: Token): number {
  const grid = one.parent?.grid;
  if (!grid) return 0;
  if (grid.isGridless) return gridlessCells(one, other, grid.size);
  const nearest = (cells: Position[], to: Position): Position[] =>
    cells.toSorted((a, b) => Math.hypot(a.x - to.x, a.y - to.y) - Math.hypot(b.x - to.x, b.y - to.y));
  const theirs = cellsOf(other);
  const counts = cellsOf(one).map((from) => {
    const { spaces, distance } = grid.measurePath([from, nearest(theirs, from)[0] ?? from], {});
    return spaces <= 1 ? spaces : Math.floor(distance / grid.distance + SLACK);
  });
  return Math.min(...counts);
}

/** A figure is as tall as it is wide. */
function cellsUp(one: Token, other: Token): number {
  const [low, high] = one._source.elevation <= other._source.elevation ? [one, other] : [other, one];
  const rise = (high._source.elevation - low._source.elevation) / (one.parent?.grid.distance ?? 1);
  return Math.max(0, Math.ceil(rise - Math.max(0, low._source.width - 1) - SLACK));
}

/** A rider strikes from any cell of the mount under it, and is struck there. A mount's token that was left behind does not count. */
function bodiesOf(token: Token): Token[] {
  const mount = token.actor && mountOf(token.actor);
  const under = (mount ? tokensOf(mount) : []).filter(
    (each) => each.parent === token.parent && !each.hidden && cellsAcross(token, each) === 0,
  );
  return [token, ...under];
}

function least(attacker: Token, target: Token, measure: (one: Token, other: Token) => number): number {
  const targets = bodiesOf(target);
  return Math.min(...bodiesOf(attacker).flatMap((one) => targets.map((other) => measure(one, other))));
}

function zoneBetween(attacker: Token, target: Token, isLevel: boolean): Bearing["zone"] {
  const [from, to] = [spotOf(attacker).level, spotOf(target).level];
  if (from && to && from !== to) return "other";
  const zones = attacker.parent ? zonesOf(attacker.parent) : [];
  if (zones.length === 0) return null;
  const [own, theirs] = [attacker, target].map((token) => zoneAt(token, positionOf(token), zones));
  if (own !== theirs) return "other";
  return own && isLevel ? "same" : null;
}

/** Where one token stands as seen from another on its scene. */
export function bearingOf(attacker: Token, target: Token): Bearing {
  const up = least(attacker, target, cellsUp);
  const [facing, center] = [facingOf(attacker), spotOf(attacker)];
  return {
    cells: Math.max(least(attacker, target, cellsAcross), up),
    zone: zoneBetween(attacker, target, up <= 1),
    isInFront: bodiesOf(target).some((body) =>
      cellsOf(body).some((cell) => arcOf(facing, center, cell) === "front"),
    ),
    arc: target.actor?.isFigure() ? arcTo(target, attacker) : "front",
  };
}
