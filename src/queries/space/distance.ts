import type { Pixel } from "../../rules/combat/facing.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { crossingOf, distanceTo, type Line, sidesOf } from "../../rules/movement/lines.ts";
import { tokensOf } from "../actors.ts";
import { mountOf } from "../riders.ts";
import {
  type Body,
  bodyOfSpot,
  cellsAcross,
  cellsUp,
  centersOf,
  type Occupant,
  occupantAt,
  pointsBeside,
  shareLevel,
} from "./bodies.ts";
import { spansLevel } from "./levels.ts";

type Token = TokenDocument.Implementation;

export function gridOf({ parent }: Token): foundry.grid.BaseGrid {
  if (!parent) throw new Error("A token that is on no scene has no place.");
  return parent.grid;
}

/** A token where it stands, with the mount under it. A mount's token that was left behind, or is hidden, does not count. */
export function occupantOf(token: Token): Occupant {
  const grid = gridOf(token);
  const own = occupantAt(token, grid);
  const ridden = token.actor && mountOf(token.actor);
  const mount = (ridden ? tokensOf(ridden) : [])
    .filter(({ parent, hidden }) => parent === token.parent && !hidden)
    .map((each) => occupantAt(each, grid))
    .find((each) => shareLevel(own, each) && cellsAcross(grid, own, each) === 0);
  return { ...own, mount };
}

/** A rider counts as in all its mount's cells. */
export function withMount(occupant: Occupant): Occupant[] {
  return occupant.mount ? [occupant, occupant.mount] : [occupant];
}

export function bodiesOf(token: Token): Occupant[] {
  return withMount(occupantOf(token));
}

/** Between the nearest cells of two tokens on one scene, height included. `up` is the height alone. */
export function distanceBetween(one: Token, other: Token): { cells: number; up: number } {
  const grid = gridOf(one);
  const pairs = bodiesOf(one).flatMap((from) => bodiesOf(other).map((to) => [from, to] as const));
  const ups = pairs.map((pair) => cellsUp(grid, ...pair));
  const counts = pairs.map((pair) => Math.max(cellsAcross(grid, ...pair), cellsUp(grid, ...pair)));
  return { cells: Math.min(...counts), up: Math.min(...ups) };
}

/** Whether a token is beside another, or beside a spot on the ground. Walls make no difference to that. */
export function isBeside(token: Token, other: Token | Spot): boolean {
  const { parent: scene } = token;
  const isSpot = "sceneId" in other;
  if (!scene || scene.id !== (isSpot ? other.sceneId : other.parent?.id)) return false;
  const { grid } = scene;
  const theirs: Body[] = isSpot ? [bodyOfSpot(other, grid)] : bodiesOf(other);
  return bodiesOf(token).some((own) => theirs.some((body) => pointsBeside(grid, body, own).length > 0));
}

/** Whether two tokens are at most some cells apart. At 1 that is `isBeside`. */
export function isWithin(one: Token, other: Token, cells: number): boolean {
  if (cells === 1) return isBeside(one, other);
  return !!one.parent && one.parent === other.parent && distanceBetween(one, other).cells <= cells;
}

/** Foundry's number for a terrain wall, which can be seen past. */
const LIMITED_SIGHT = 10;

/** The walls and closed doors on a level that stop a step or a look. Foundry tests walls only on the scene in view. */
export function wallsOn(
  scene: Scene.Implementation | null,
  level: { level?: string },
  type: "move" | "sight" = "move",
): Line[] {
  const stops = ({ door, ds, move, sight }: WallDocument): boolean =>
    !(door && ds === CONST.WALL_DOOR_STATES.OPEN) &&
    (type === "move" ? !!move : (sight ?? 0) > LIMITED_SIGHT);
  return (scene?.walls.filter((wall) => stops(wall) && spansLevel(wall, level)) ?? []).map(
    ({ c: [x, y, toX, toY] }) => [
      { x, y },
      { x: toX, y: toY },
    ],
  );
}

/** No token gets past the edges of its scene. */
export function edgesOf({ dimensions: { width, height } }: Scene.Implementation): Line[] {
  return sidesOf([0, 0, width, 0, width, height, 0, height]);
}

function isCut(from: Pixel, to: Pixel, walls: readonly Line[]): boolean {
  return walls.some((wall) => crossingOf(from, to, wall) !== null);
}

/** Whether two tokens are on different scenes or levels, or a wall or closed door crosses each line between their cells. */
export function isWalledOff(one: Token, other: Token, type: "move" | "sight" = "move"): boolean {
  if (!one.parent || one.parent !== other.parent) return true;
  const [{ grid }, to] = [one.parent, occupantOf(other)];
  return bodiesOf(one).every((from) => {
    const walls = wallsOn(one.parent, from, type);
    const isShut = (start: Pixel): boolean => centersOf(grid, to).every((end) => isCut(start, end, walls));
    return !shareLevel(from, to) || centersOf(grid, from).every(isShut);
  });
}

/** Whether a wall or closed door crosses the straight way from an occupant to a point, however far that is. */
export function isWallOnWay(from: Occupant, point: Pixel): boolean {
  return isCut(from.center, point, wallsOn(from.token.parent, from));
}

/** An occupant is made anew whenever a wall changes, so these cannot go stale. */
const nearWalls = new WeakMap<Occupant, Line[]>();

/** The same for a point beside the occupant, which is asked at every step. */
export function isWallBetween(occupant: Occupant, point: Pixel): boolean {
  const { token, center, width, height } = occupant;
  const isNear = (wall: Line): boolean =>
    distanceTo(center, wall) <= (Math.max(width, height) + 2) * gridOf(token).size;
  const walls = nearWalls.get(occupant) ?? wallsOn(token.parent, occupant).filter(isNear);
  nearWalls.set(occupant, walls);
  return isCut(center, point, walls);
}
