import { STRIDE } from "../../queries/movement/among-figures.ts";
import type { TokenBudget } from "../../queries/movement/budget.ts";
import { Crowd, type Disc } from "../../queries/movement/crowd.ts";
import { PIXEL_LEEWAY, shifted } from "../../queries/space/bodies.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import { CELLS_LEFT, type Footing, hindranceTo, OPEN_GROUND } from "../../rules/movement/figures.ts";
import { gapOf, type Line, sidesOf, toward } from "../../rules/movement/lines.ts";

/** A way goes around a figure by the corners of a polygon of so many sides. */
const SIDES = 8;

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

  footingAt(point: Pixel): Footing {
    const { body, grid } = this.#crowd;
    if (!this.#discs.some(({ center, radius }) => gapOf(center, point) <= radius)) return OPEN_GROUND;
    return this.#crowd.footingOf(shifted(body, grid, point.x - body.center.x, point.y - body.center.y, 0));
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
    let step = 1;
    for (const [enter, leave] of stretches.sort(([a], [b]) => a - b)) {
      for (step = Math.max(step, Math.ceil(enter / stride)); step * stride <= Math.min(leave, room); step++) {
        const footing = this.footingAt(toward(source, angle, step * stride));
        if (hindranceTo(footing, 0, this.#cellsLeft)) room = (step - 1) * stride;
        else if (footing.engaged && this.#cellsLeft === Infinity) room = step * stride;
      }
    }
    return room;
  }

  /** The last point of a way, up to `length`, at which a move may end. */
  restOn(source: Pixel, angle: number, length: number): number {
    const isFree = ({ taken, strays }: Footing): boolean => !taken && !strays;
    let rest = length;
    while (rest > 0 && !isFree(this.footingAt(toward(source, angle, rest)))) rest -= this.#stride;
    return Math.max(0, rest);
  }
}
