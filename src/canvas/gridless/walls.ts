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

interface Barrier {
  line: Line;
  /** Whether it stops a move from either side, once Foundry has been asked. */
  stops: [boolean?, boolean?];
}

/** A scene's walls and edges as straight ways meet them. There are too many ways to ask Foundry about each. */
export class Walls {
  readonly bends: Bend[];
  readonly #token: TokenDocument.Implementation;
  readonly #barriers: Barrier[];

  constructor(token: TokenDocument.Implementation, scene: Scene.Implementation) {
    const passesWalls = CONFIG.Token.movement.actions[standingPoint(token).action]?.walls === null;
    const lines = passesWalls ? [] : wallsOn(scene, levelOf(token));
    this.bends = bendsAround(lines, PIXEL_LEEWAY);
    this.#token = token;
    this.#barriers = [
      ...lines.map((line): Barrier => ({ line, stops: [] })),
      ...edgesOf(scene).map((line): Barrier => ({ line, stops: [true, true] })),
    ];
  }

  /** A wall can be one-way, and a module can let a token over it. So Foundry is asked once for each side. */
  #stops({ line, stops }: Barrier, source: Pixel): boolean {
    const isLeft = sideOf(...line, source) < 0;
    const beside = (pixels: number): Point => ({
      ...toward(between(...line, 0.5), angleTo(...line) + Math.PI / 2, isLeft ? -pixels : pixels),
      elevation: this.#token._source.elevation,
    });
    return (stops[isLeft ? 0 : 1] ??= !!this.#token.object?.checkCollision(beside(-PIXEL_LEEWAY), {
      origin: beside(PIXEL_LEEWAY),
    }));
  }

  /** How far the walls let a way go from a point at each angle, up to `range`, and the ends of those within it. */
  seenFrom(source: Pixel, range: number): { roomAt: (angle: number) => number; ends: Pixel[] } {
    const near = this.#barriers
      .map((barrier) => ({ barrier, distance: distanceTo(source, barrier.line) }))
      .filter(({ distance }) => distance <= range)
      .sort((a, b) => a.distance - b.distance);
    const roomAt = (angle: number): number => {
      const whole = range + SHORT_OF;
      const aim = toward(source, angle, whole);
      let room = whole;
      for (const { barrier, distance } of near) {
        if (distance >= room) break;
        const length = whole * (crossingOf(source, aim, barrier.line) ?? 1);
        if (length < room && this.#stops(barrier, source)) room = length;
      }
      return Math.max(0, room - SHORT_OF);
    };
    return { roomAt, ends: near.flatMap(({ barrier }) => barrier.line) };
  }
}
