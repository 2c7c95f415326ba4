import { STRIDE } from "../../queries/movement/among-figures.ts";
import type { TokenBudget } from "../../queries/movement/budget.ts";
import { Crowd, type Disc } from "../../queries/movement/crowd.ts";
import { PIXEL_LEEWAY, shifted } from "../../queries/space/bodies.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import {
  CELLS_LEFT,
  type Footing,
  hindranceTo,
  OPEN_GROUND,
  passageOver,
} from "../../rules/movement/figures.ts";
import { gapOf, type Line, sidesOf, toward } from "../../rules/movement/lines.ts";

/** A way goes around a figure by the corners of a polygon of so many sides. */
const SIDES = 8;

/** Only every so many strides past a figure are tested, until one of them ends the move. */
const LEAP = 5;

function ringAround({ center, radius }: Disc): Line[] {
  const corners = Array.from({ length: SIDES }, (_, side) =>
    toward(center, (2 * Math.PI * side) / SIDES, radius / Math.cos(Math.PI / SIDES)),
  );
  return sidesOf(corners.flatMap(({ x, y }) => [x, y]));
}

/** The other figures as straight ways meet them. A way is tested at the ruler's strides, but only near a figure. */
export class Figures {
  readonly bends: Bend[];
  readonly #crowd: Crowd;
  readonly #discs: Disc[];
  readonly #cellsLeft: number;
  readonly #stride: number;

  constructor({ freedom }: TokenBudget, crowd: Crowd) {
    this.#crowd = crowd;
    this.#cellsLeft = CELLS_LEFT[freedom];
    this.#stride = STRIDE * crowd.grid.size;
    // An engaged figure has one straight step, and can stray at any point of it.
    const everywhere = { center: crowd.body.center, radius: Infinity, halts: true };
    this.#discs = freedom === "free" ? crowd.discs() : [everywhere];
    const rings = freedom === "free" ? this.#discs.filter(({ halts }) => halts).flatMap(ringAround) : [];
    this.bends = bendsAround(rings, PIXEL_LEEWAY);
  }

  #footingAmid(point: Pixel): Footing {
    const { body, grid } = this.#crowd;
    return this.#crowd.footingOf(shifted(body, grid, point.x - body.center.x, point.y - body.center.y, 0));
  }

  #footingAt(point: Pixel): Footing {
    const isNear = this.#discs.some(({ center, radius }) => gapOf(center, point) <= radius);
    return isNear ? this.#footingAmid(point) : OPEN_GROUND;
  }

  mayPass(point: Pixel): boolean {
    return passageOver(this.#footingAt(point), this.#cellsLeft).mayGoOn;
  }

  /** How much of a way the figures leave to a move. */
  roomAt(source: Pixel, angle: number, most: number): number {
    const [dx, dy, stride] = [Math.cos(angle), Math.sin(angle), this.#stride];
    let room = Math.min(most, this.#cellsLeft * this.#crowd.grid.size);
    const stretches: [enter: number, leave: number][] = [];
    for (const { center, radius, halts } of this.#discs) {
      const along = (center.x - source.x) * dx + (center.y - source.y) * dy;
      const aside = (center.x - source.x) * dy - (center.y - source.y) * dx;
      if (!halts || Math.abs(aside) > radius) continue;
      const half = Math.sqrt(radius ** 2 - aside ** 2);
      stretches.push([along - half, along + half]);
    }
    const roomAfter = (step: number): number => {
      const footing = this.#footingAmid(toward(source, angle, step * stride));
      if (hindranceTo(footing, 0, this.#cellsLeft)) return (step - 1) * stride;
      return footing.engaged && this.#cellsLeft === Infinity ? step * stride : Infinity;
    };
    for (const [enter, leave] of stretches.sort(([a], [b]) => a - b)) {
      const [first, last] = [
        Math.max(1, Math.ceil(enter / stride)),
        Math.floor(Math.min(leave, room) / stride),
      ];
      let clear = first - 1;
      for (let step = first; clear < last && roomAfter(step) === Infinity; step = Math.min(last, step + LEAP))
        clear = step;
      while (clear < last && ++clear * stride <= room) room = Math.min(room, roomAfter(clear));
    }
    return room;
  }

  /** The last point of a way, up to `length`, at which a move may end. */
  restOn(source: Pixel, angle: number, length: number): { end: Pixel; engaged: boolean } {
    const end = toward(source, angle, length);
    const { taken, strays, engaged } = this.#footingAt(end);
    const mayEnd = length === 0 || !(taken || strays);
    return mayEnd ? { end, engaged } : this.restOn(source, angle, Math.max(0, length - this.#stride));
  }
}
