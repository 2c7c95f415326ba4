import type { Pixel } from "../combat/facing.ts";
import { gapOf, type Line } from "./lines.ts";

/** A straight way from a source. Each pixel of it goes `dx` across and `dy` down. */
export interface Ray extends Pixel {
  dx: number;
  dy: number;
}

/** Some directions, clockwise from the first. Both are in radians. */
export interface Sector {
  first: number;
  width: number;
}

/** The circle around an obstacle, by which most rays pass it without a closer look. */
export interface Circle {
  center: Pixel;
  radius: number;
}

export const TURN = 2 * Math.PI;
export const ALL_AROUND: Sector = { first: 0, width: TURN };

/** In pixels. A ray is taken to run this far beside its line, so that it never slips between Zones that share a corner. */
const ASIDE = 1e-4;

export function rayAt({ x, y }: Pixel, angle: number): Ray {
  return { x, y, dx: Math.cos(angle), dy: Math.sin(angle) };
}

export function rayTo(source: Pixel, point: Pixel): Ray {
  const gap = gapOf(source, point) || 1;
  return { x: source.x, y: source.y, dx: (point.x - source.x) / gap, dy: (point.y - source.y) / gap };
}

export function pointOn({ x, y, dx, dy }: Ray, length: number): Pixel {
  return { x: x + length * dx, y: y + length * dy };
}

/** How many pixels along a ray it comes nearest to a point. */
export function lengthTo({ x, y, dx, dy }: Ray, point: Pixel): number {
  return (point.x - x) * dx + (point.y - y) * dy;
}

/** How many pixels a point is from a ray's line, clockwise if above 0. */
export function offsetOf({ x, y, dx, dy }: Ray, point: Pixel): number {
  return (point.y - y) * dx - (point.x - x) * dy;
}

/** How many pixels along a ray its line crosses another, or else null. Behind the source that is below 0. */
export function crossingOn(ray: Ray, line: Line): number | null {
  const before = offsetOf(ray, line[0]) - ASIDE;
  const after = offsetOf(ray, line[1]) - ASIDE;
  if (before > 0 === after > 0) return null;
  return (lengthTo(ray, line[1]) * before - lengthTo(ray, line[0]) * after) / (before - after);
}

export function circleAround(points: readonly Pixel[]): Circle {
  const middle = (values: number[]): number => (Math.min(...values) + Math.max(...values)) / 2;
  const center = { x: middle(points.map(({ x }) => x)), y: middle(points.map(({ y }) => y)) };
  return { center, radius: Math.max(...points.map((point) => gapOf(center, point))) };
}

/** All the rays from one source that a fan is made of. What they cannot meet is left out before any is followed. */
export class View {
  readonly source: Pixel;
  /** In pixels. No way is longer. */
  readonly range: number;
  readonly #first: Ray;
  readonly #last: Ray;
  readonly #width: number;

  constructor(source: Pixel, { first, width }: Sector, range: number) {
    this.source = source;
    this.range = range;
    this.#first = rayAt(source, first);
    this.#last = rayAt(source, first + width);
    this.#width = width;
  }

  /** Whether it holds a point, or may come within some pixels of it. */
  holds(point: Pixel, margin: number = 0): boolean {
    const isPastFirst = offsetOf(this.#first, point) >= -margin;
    const isBeforeLast = offsetOf(this.#last, point) <= margin;
    const isBetween = this.#width < Math.PI ? isPastFirst && isBeforeLast : isPastFirst || isBeforeLast;
    return (isBetween || this.#width >= TURN) && gapOf(this.source, point) <= this.range + margin;
  }

  /** The obstacles that it may meet, nearest first, each with the pixels that a way goes at least before it does. */
  among<Obstacle extends Circle>(obstacles: readonly Obstacle[]): { obstacle: Obstacle; least: number }[] {
    return obstacles
      .filter(({ center, radius }) => this.holds(center, radius))
      .map((obstacle) => ({ obstacle, least: gapOf(this.source, obstacle.center) - obstacle.radius }))
      .sort((a, b) => a.least - b.least);
  }
}
