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

/** Only every so many strides past a figure are tested, until one of them ends the move. */
const LEAP = 5;

function ringAround({ center, radius }: Disc): Line[] {
  const corners = Array.from({ length: SIDES }, (_, side) =>
    toward(center, (2 * Math.PI * side) / SIDES, radius / Math.cos(Math.PI / SIDES)),
  );
  return sidesOf(corners.flatMap(({ x, y }) => [x, y]));
}

/** How many pixels along a way it enters and leaves each disc that it meets, the nearest first. */
function stretchesIn(discs: readonly Disc[], source: Pixel, angle: number): [enter: number, leave: number][] {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const stretches: [number, number][] = [];
  for (const { center, radius } of discs) {
    const along = (center.x - source.x) * dx + (center.y - source.y) * dy;
    const squared = radius ** 2 - ((center.x - source.x) * dy - (center.y - source.y) * dx) ** 2;
    const half = Math.sqrt(Math.max(0, squared));
    if (half > 0 && along + half > 0) stretches.push([along - half, along + half]);
  }
  return stretches.sort(([a], [b]) => a - b);
}

export interface Figures {
  bends: Bend[];
  footingAt(point: Pixel): Footing;
  /** How much of a way the figures leave to a move. */
  roomAt(source: Pixel, angle: number, most: number): number;
}

export const NO_FIGURES: Figures = {
  bends: [],
  footingAt: () => OPEN_GROUND,
  roomAt: (_source, _angle, most) => most,
};

/** The other figures as straight ways meet them. A way is tested at the ruler's strides, but only near a figure. */
export function figuresFor({ freedom }: TokenBudget, crowd: Crowd): Figures {
  const { body, grid } = crowd;
  const [cellsLeft, stride, isFree] = [CELLS_LEFT[freedom], STRIDE * grid.size, freedom === "free"];
  // An engaged figure has one straight step, and can stray at any point of it.
  const discs = isFree ? crowd.discs() : [{ center: body.center, radius: Infinity, halts: true }];
  const halting = discs.filter(({ halts }) => halts);
  const footingAmid = ({ x, y }: Pixel): Footing =>
    crowd.footingOf(shifted(body, grid, x - body.center.x, y - body.center.y, 0));
  return {
    bends: isFree ? bendsAround(halting.flatMap(ringAround), PIXEL_LEEWAY) : [],
    footingAt: (point) =>
      discs.some((disc) => gapOf(disc.center, point) <= disc.radius) ? footingAmid(point) : OPEN_GROUND,
    roomAt(source, angle, most) {
      let room = Math.min(most, cellsLeft * grid.size);
      const roomAfter = (step: number): number => {
        const footing = footingAmid(toward(source, angle, step * stride));
        if (hindranceTo(footing, 0, cellsLeft)) return (step - 1) * stride;
        return footing.engaged && isFree ? step * stride : Infinity;
      };
      for (const [enter, leave] of stretchesIn(halting, source, angle)) {
        const last = Math.floor(Math.min(leave, room) / stride);
        let clear = Math.max(0, Math.ceil(enter / stride) - 1);
        for (
          let step = clear + 1;
          clear < last && roomAfter(step) === Infinity;
          step = Math.min(last, step + LEAP)
        )
          clear = step;
        while (clear < last && ++clear * stride <= room) room = Math.min(room, roomAfter(clear));
      }
      return room;
    },
  };
}
