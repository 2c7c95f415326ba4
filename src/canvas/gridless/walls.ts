import { type Point, standingPoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import { edgesOf, wallsOn } from "../../queries/space/distance.ts";
import { levelOf } from "../../queries/space/levels.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import { angleTo, type Line, sideOfLine, toward } from "../../rules/movement/lines.ts";
import { type Circle, circleAround, crossingOn, type Ray, type View } from "../../rules/movement/rays.ts";

/** A move ends so many pixels before a wall, or before ground that it cannot enter. */
export const SHORT_OF = 2;

/** How much of a way, up to `most` pixels, something leaves to a move. */
export type Headway = (ray: Ray, most: number) => number;

interface Wall extends Circle {
  line: Line;
  /** A wall can be one-way, and a module can let a token over it. So Foundry is asked, once for each side. */
  stops: boolean[];
}

export interface Walls {
  bends: Bend[];
  corners: Pixel[];
  roomIn(view: View): Headway;
}

/** A scene's walls and edges as straight ways meet them. There are too many ways to ask Foundry about each. */
export function wallsFor(token: TokenDocument.Implementation, scene: Scene.Implementation): Walls {
  const { action, elevation } = standingPoint(token);
  const walls = CONFIG.Token.movement.actions[action]?.walls === null ? [] : wallsOn(scene, levelOf(token));
  const obstacleOf = (line: Line, stops: boolean[]): Wall => {
    const { center, radius } = circleAround(line);
    return { center, radius, line, stops };
  };
  const edges = edgesOf(scene);
  const all = [
    ...walls.map((line) => obstacleOf(line, [])),
    ...edges.map((line) => obstacleOf(line, [true, true])),
  ];
  const isStopped = ({ center, line, stops }: Wall, source: Pixel): boolean => {
    const side = sideOfLine(line[0], line[1], source) < 0 ? 1 : 0;
    const beside = (pixels: number): Point => ({
      ...toward(center, angleTo(...line) + Math.PI * (side + 0.5), pixels),
      elevation,
    });
    return (stops[side] ??= !!token.object?.checkCollision(beside(-PIXEL_LEEWAY), {
      origin: beside(PIXEL_LEEWAY),
    }));
  };
  const roomIn = (view: View): Headway => {
    const near = view.among(all);
    return (ray, most) => {
      let room = most + SHORT_OF;
      for (const { obstacle, least } of near) {
        if (least >= room) break;
        const length = crossingOn(ray, obstacle.line) ?? 0;
        if (length > 0 && length < room && isStopped(obstacle, view.source)) room = length;
      }
      return room < most + SHORT_OF ? Math.max(0, room - SHORT_OF) : most;
    };
  };
  return { bends: bendsAround(walls, PIXEL_LEEWAY), corners: [...walls, ...edges].flat(), roomIn };
}
