import { type Point, standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { edgesOf, wallsOn } from "../../queries/space/distance.ts";
import { levelOf } from "../../queries/space/levels.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import {
  angleTo,
  between,
  crossingOf,
  distanceTo,
  type Line,
  sideOf,
  toward,
} from "../../rules/movement/lines.ts";

/** A move ends so many pixels before a wall, or before ground that it cannot enter. */
export const SHORT_OF = 2;

export interface Walls {
  bends: Bend[];
  /** How far the walls let a way go from a point at each angle, up to `range`, and the ends of those within it. */
  seenFrom(source: Pixel, range: number): { roomAt: (angle: number) => number; ends: Pixel[] };
}

/** A scene's walls and edges as straight ways meet them. There are too many ways to ask Foundry about each. */
export function wallsFor(token: TokenDocument.Implementation, scene: Scene.Implementation): Walls {
  const { action, elevation } = standingPoint(token);
  const walls = CONFIG.Token.movement.actions[action]?.walls === null ? [] : wallsOn(scene, levelOf(token));
  const edges = edgesOf(scene);
  // A wall can be one-way, and a module can let a token over it. So Foundry is asked once for each side.
  const answers = new Map<Line, boolean[]>(edges.map((edge) => [edge, [true, true]]));
  const stops = (line: Line, source: Pixel): boolean => {
    const [side, known] = [sideOf(...line, source) < 0 ? 1 : 0, answers.get(line) ?? []];
    const beside = (pixels: number): Point => ({
      ...toward(between(...line, 0.5), angleTo(...line) + Math.PI * (side + 0.5), pixels),
      elevation,
    });
    answers.set(line, known);
    return (known[side] ??= !!token.object?.checkCollision(beside(-PIXEL_LEEWAY), {
      origin: beside(PIXEL_LEEWAY),
    }));
  };
  const seenFrom: Walls["seenFrom"] = (source, range) => {
    const near = [...walls, ...edges]
      .map((line) => ({ line, distance: distanceTo(source, line) }))
      .filter(({ distance }) => distance <= range)
      .sort((a, b) => a.distance - b.distance);
    const roomAt = (angle: number): number => {
      const whole = range + SHORT_OF;
      const aim = toward(source, angle, whole);
      let room = whole;
      for (const { line, distance } of near) {
        if (distance >= room) break;
        const length = whole * (crossingOf(source, aim, line) ?? 1);
        if (length < room && stops(line, source)) room = length;
      }
      return Math.max(0, room - SHORT_OF);
    };
    return { roomAt, ends: near.flatMap(({ line }) => line) };
  };
  return { bends: bendsAround(walls, PIXEL_LEEWAY), seenFrom };
}
