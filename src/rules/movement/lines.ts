import type { Pixel } from "../combat/facing.ts";

/** A wall, or a side of a polygon. */
export type Line = readonly [from: Pixel, to: Pixel];

export function gapOf(from: Pixel, to: Pixel): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

export function angleTo(from: Pixel, to: Pixel): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The point some pixels from another, at an angle in radians. */
export function toward({ x, y }: Pixel, angle: number, length: number): Pixel {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

/** The point at some share of the way between two others. */
export function pointBetween(from: Pixel, to: Pixel, share: number): Pixel {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The sides of a polygon, whose corners are given as x, y, x, y. */
export function sidesOf(points: readonly number[]): Line[] {
  const cornerAt = (index: number): Pixel => ({ x: points.at(index) ?? 0, y: points.at(index + 1) ?? 0 });
  return Array.from({ length: points.length / 2 }, (_, side) => [cornerAt(2 * side - 2), cornerAt(2 * side)]);
}

/** Above 0 on one side of the line from `from` to `to`, below 0 on the other. */
export function sideOfLine(from: Pixel, to: Pixel, { x, y }: Pixel): number {
  return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

/** The share of a way at which it crosses a line or touches its end, or else null. Running along it is no crossing. */
export function crossingOf(from: Pixel, to: Pixel, line: Line): number | null {
  const before = sideOfLine(line[0], line[1], from);
  const after = sideOfLine(line[0], line[1], to);
  const crosses = before * after < 0 && sideOfLine(from, to, line[0]) * sideOfLine(from, to, line[1]) <= 0;
  return crosses ? before / (before - after) : null;
}

/** The shares of a way at which it is cut into pieces by some lines, in order from 0 to 1. */
export function cutsOf(from: Pixel, to: Pixel, lines: readonly Line[]): number[] {
  const cuts = [0, 1];
  for (const line of lines) {
    const cut = crossingOf(from, to, line);
    if (cut !== null && !cuts.includes(cut))
      cuts.splice(
        cuts.findIndex((later) => later > cut),
        0,
        cut,
      );
  }
  return cuts;
}

/** From a point to the nearest point of a line. */
export function distanceTo(point: Pixel, [from, to]: Line): number {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return gapOf(point, pointBetween(from, to, Math.min(1, Math.max(0, along / gapOf(from, to) ** 2 || 0))));
}

export type PixelBox = Pixel & { width: number; height: number };

/** Whether a point is in a box, or at most some pixels outside it. */
export function isInBounds(point: Pixel, { x, y, width, height }: PixelBox, margin: number = 0): boolean {
  const isAcross = point.x >= x - margin && point.x <= x + width + margin;
  return isAcross && point.y >= y - margin && point.y <= y + height + margin;
}
