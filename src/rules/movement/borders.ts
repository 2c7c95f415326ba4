import type { Pixel } from "../combat/facing.ts";
import { pointBetween, distanceTo, gapOf, type Line } from "./lines.ts";
import { insertByCost } from "./queue.ts";
import { type Circle, crossingOn, lengthTo, offsetOf, type Ray } from "./rays.ts";

/** A Region's shape. Its border may be several rings, of which some are holes. */
export interface Area extends Circle {
  border: Line[];
}

/** A part of a way that crosses no border. It ends so many pixels from the source. */
export interface RayPiece<Inside> {
  end: number;
  inside: Inside[];
}

/** In pixels. Two areas that share a border are crossed at the same point, but for rounding. */
const SAME_POINT = 1e-6;

/** The first pixels of a ray, cut at the borders of some areas. */
export function piecesOf<Each extends Area>(
  ray: Ray,
  most: number,
  areas: readonly Each[],
): RayPiece<Each>[] {
  // The ray's whole line is followed. It comes from outside every area, so each crossing enters or leaves one.
  const crossings: { at: number; area: Each }[] = [];
  for (const area of areas) {
    const { center, radius, border } = area;
    if (Math.abs(offsetOf(ray, center)) > radius) continue;
    if (Math.abs(lengthTo(ray, center) - most / 2) > radius + most / 2) continue;
    for (const side of border) {
      const at = crossingOn(ray, side);
      if (at !== null && at < most) insertByCost(crossings, { at, area }, (crossing) => crossing.at);
    }
  }
  const pieces: RayPiece<Each>[] = [];
  let inside: Each[] = [];
  for (const { at, area } of crossings) {
    if (at > (pieces.at(-1)?.end ?? 0) + SAME_POINT) pieces.push({ end: at, inside });
    inside = inside.includes(area) ? inside.filter((other) => other !== area) : [...inside, area];
  }
  pieces.push({ end: most, inside });
  return pieces;
}

/** A border with fewer sides, which strays from it by at most some pixels. A curve has dozens. */
export function simplified(border: readonly Line[], tolerance: number, longest: number = Infinity): Line[] {
  const sides: Line[] = [];
  let dropped: Pixel[] = [];
  for (const [from, to] of border.flatMap((side) => cutUp(side, longest))) {
    const last = sides.at(-1);
    const joined: Line = [last?.[0] ?? from, to];
    dropped.push(from);
    const isSameRing = last && gapOf(last[1], from) === 0;
    if (
      isSameRing &&
      gapOf(...joined) <= longest &&
      dropped.every((each) => distanceTo(each, joined) <= tolerance)
    )
      sides[sides.length - 1] = joined;
    else {
      sides.push([from, to]);
      dropped = [];
    }
  }
  return sides;
}

function cutUp(side: Line, longest: number): Line[] {
  const count = Math.ceil(gapOf(...side) / longest) || 1;
  const at = (cut: number): Pixel => (cut === count ? side[1] : pointBetween(...side, cut / count));
  return Array.from({ length: count }, (_, cut): Line => [at(cut), at(cut + 1)]);
}
