import { STRIDE } from "../../queries/movement/among-figures.ts";
import type { TokenBudget } from "../../queries/movement/budget.ts";
import type { Crowd, Disc } from "../../queries/movement/crowd.ts";
import { type Occupant, PIXEL_LEEWAY, shifted } from "../../queries/space/bodies.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import type { Bend } from "../../rules/movement/fans.ts";
import { CELLS_LEFT, type Footing, OPEN_GROUND } from "../../rules/movement/figures.ts";
import { gapOf, toward } from "../../rules/movement/lines.ts";
import { lengthTo, offsetOf, pointOn, type Ray, TURN, type View } from "../../rules/movement/rays.ts";
import type { Headway } from "./walls.ts";

/** A way goes around a figure by the corners of a polygon of so many sides. */
const SIDES = 8;

/** Only every so many strides past a figure are tested, until one of them ends the move. */
const LEAP = 5;

function bendsBeside({ center, radius, front }: Disc): Bend[] {
  const [start, count] = front ? [Math.atan2(front.dy, front.dx) - Math.PI / 2, SIDES / 2 + 1] : [0, SIDES];
  const along = Math.PI / 2 + Math.PI / SIDES;
  return Array.from({ length: count }, (_, corner) => {
    const outward = start + (TURN * corner) / SIDES;
    const point = toward(center, outward, radius / Math.cos(Math.PI / SIDES) + PIXEL_LEEWAY);
    // At either end of a front, a way can turn in behind it.
    const before = front && corner === 0 ? Math.PI : along;
    const after = front && corner === count - 1 ? Math.PI : along;
    return { point, open: { first: outward - before, width: before + after }, isBorder: false };
  });
}

/** How many pixels along a way it enters and leaves the part of a disc that halts a move. Null if it misses the disc. */
function stretchIn({ center, radius, front }: Disc, ray: Ray): { enter: number; leave: number } | null {
  const squared = radius ** 2 - offsetOf(ray, center) ** 2;
  if (squared <= 0) return null;
  const middle = lengthTo(ray, center);
  const stretch = { enter: middle - Math.sqrt(squared), leave: middle + Math.sqrt(squared) };
  if (!front) return stretch;
  const gain = ray.dx * front.dx + ray.dy * front.dy;
  const abreast = (-PIXEL_LEEWAY - lengthTo(front, ray)) / gain;
  if (gain > 0) stretch.enter = Math.max(stretch.enter, abreast);
  if (gain < 0) stretch.leave = Math.min(stretch.leave, abreast);
  return stretch;
}

export interface Figures {
  bends: Bend[];
  seenIn(view: View): { beforeFigures: Headway; footingAt: (point: Pixel) => Footing };
}

export const NO_FIGURES: Figures = {
  bends: [],
  seenIn: () => ({ beforeFigures: (_ray, most) => most, footingAt: () => OPEN_GROUND }),
};

/** The other figures as straight ways meet them. A way is tested at the ruler's strides, but only near a figure. */
export function figuresFor({ freedom }: TokenBudget, crowd: Crowd, whole: View): Figures {
  const { body, grid } = crowd;
  const { cells, width, height, bottom, top, level } = body;
  const [stride, isFree] = [STRIDE * grid.size, freedom === "free"];

  /** The pixels of a way that are left if its strides from `enter` to `leave` are tested. */
  const roomAlong = (
    ray: Ray,
    enter: number,
    leave: number,
    footingAt: (point: Pixel) => Footing,
  ): number => {
    const roomAfter = (step: number): number => {
      const { barred, strays, engaged } = footingAt(pointOn(ray, step * stride));
      if (barred || strays) return (step - 1) * stride;
      return engaged && isFree ? step * stride : Infinity;
    };
    const last = Math.floor(leave / stride);
    let clear = Math.max(0, Math.ceil(enter / stride) - 1);
    let leap = 1;
    while (clear < last) {
      const step = Math.min(last, clear + leap);
      const room = roomAfter(step);
      if (room === Infinity) [clear, leap] = [step, LEAP];
      else if (step === clear + 1) return room;
      else leap = Math.floor((step - clear) / 2);
    }
    return Infinity;
  };

  if (!isFree) {
    // An engaged figure has one straight step, and can stray at any point of it.
    const footingAt = ({ x, y }: Pixel): Footing =>
      crowd.footingOf(shifted(body, grid, x - body.center.x, y - body.center.y, 0));
    const beforeFigures: Headway = (ray, most) => {
      const room = Math.min(most, CELLS_LEFT[freedom] * grid.size);
      return Math.min(room, roomAlong(ray, 0, room, footingAt));
    };
    return { bends: [], seenIn: () => ({ beforeFigures, footingAt }) };
  }

  // The body's cells are left behind, since they only serve to find the figures that are given here.
  const footingAmong = (near: readonly Occupant[], center: Pixel): Footing =>
    crowd.footingOf({ cells, center, width, height, bottom, top, level }, near);
  const discs = crowd.discs().filter(({ center, radius }) => whole.holds(center, radius));
  const seenIn: Figures["seenIn"] = (view) => {
    const near = view.among(discs);
    return {
      footingAt(point) {
        const gap = gapOf(view.source, point);
        const met: Occupant[] = [];
        for (const { obstacle, least } of near) {
          if (least > gap) break;
          if (gapOf(obstacle.center, point) <= obstacle.radius) met.push(obstacle.occupant);
        }
        return met.length > 0 ? footingAmong(met, point) : OPEN_GROUND;
      },
      beforeFigures(ray, most) {
        let room = most;
        for (const { obstacle, least } of near) {
          if (least >= room) break;
          const stretch = obstacle.halts && stretchIn(obstacle, ray);
          if (!stretch) continue;
          const footingAt = (point: Pixel): Footing => footingAmong([obstacle.occupant], point);
          room = Math.min(room, roomAlong(ray, stretch.enter, Math.min(stretch.leave, room), footingAt));
        }
        return room;
      },
    };
  };
  return { bends: discs.filter(({ halts }) => halts).flatMap(bendsBeside), seenIn };
}
