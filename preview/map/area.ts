import {
  type Bounds,
  type ElevatedPoint,
  type Point,
  type Segment,
  between,
  crossing,
  edgesOf,
  encloses,
  pairs,
  toPoints,
} from "./geometry.ts";
import { Polygon } from "./pixi.ts";

export type ShapeData = { hole?: boolean } & (
  | { type: "rectangle"; x: number; y: number; width: number; height: number }
  | { type: "circle"; x: number; y: number; radius: number }
  | { type: "ellipse"; x: number; y: number; radiusX: number; radiusY: number }
  | { type: "polygon"; points: number[] }
);

export interface AreaSegment<Place> {
  /** -1 for an exit, 1 for an entry, and 0 for a move within. */
  type: number;
  from: Place;
  to: Place;
  teleport: boolean;
}

function cornersOf(shape: ShapeData): Point[] {
  if (shape.type === "polygon") return toPoints(shape.points);
  const { x, y } = shape;
  if (shape.type === "rectangle") {
    return toPoints([x, y, x + shape.width, y, x + shape.width, y + shape.height, x, y + shape.height]);
  }
  const [across, down] =
    shape.type === "circle" ? [shape.radius, shape.radius] : [shape.radiusX, shape.radiusY];
  const angles = Array.from({ length: 48 }, (_, index) => (index * Math.PI) / 24);
  return angles.map((angle) => ({ x: x + across * Math.cos(angle), y: y + down * Math.sin(angle) }));
}

/** The geometry of a Region: its shapes, less their holes, between two elevations. */
export class Area {
  readonly polygons: Polygon[];
  readonly area: number;
  readonly bounds: Bounds;
  readonly #outlines: { hole: boolean; edges: Segment[] }[];
  readonly #bottom: number;
  readonly #top: number;

  constructor(shapes: ShapeData[], { bottom, top }: { bottom: number | null; top: number | null }) {
    this.#outlines = shapes.map((shape) => ({ hole: shape.hole ?? false, edges: edgesOf(cornersOf(shape)) }));
    this.polygons = shapes.map((shape) => new Polygon(cornersOf(shape)));
    // By the shoelace formula, for shapes that do not overlap and holes that lie within them.
    this.area = this.#outlines.reduce((sum, { hole, edges }) => {
      const doubled = edges.reduce((cross, [a, b]) => cross + a.x * b.y - b.x * a.y, 0);
      return sum + Math.abs(doubled) / (hole ? -2 : 2);
    }, 0);
    this.#bottom = bottom ?? -Infinity;
    this.#top = top ?? Infinity;
    const corners = shapes.length ? shapes.flatMap(cornersOf) : [{ x: 0, y: 0 }];
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    this.bounds = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }

  contains(point: ElevatedPoint): boolean {
    if (!(point.elevation >= this.#bottom && point.elevation <= this.#top)) return false;
    return this.#outlines.findLast(({ edges }) => encloses(edges, point))?.hole === false;
  }

  /**
   * The parts of a path that enter, cross or leave the area. An entry or an exit is a step of about
   * one pixel, with one end on each side of the border.
   * @param samples the points of a waypoint that are tested. It is inside if any of them is.
   */
  segmentize<Place extends ElevatedPoint>(
    path: Place[],
    samples: (place: Place) => ElevatedPoint[],
    teleports: (place: Place) => boolean,
  ): AreaSegment<Place>[] {
    const holds = (place: Place): boolean => samples(place).some((point) => this.contains(point));
    return pairs(path).flatMap(([start, end]) => {
      const teleport = teleports(end);
      const places = [start, ...(teleport ? [] : this.#nearBorders(start, end, samples)), end];
      return pairs(places).flatMap(([from, to]) => {
        const [was, is] = [holds(from), holds(to)];
        return was || is ? [{ type: Number(is) - Number(was), from, to, teleport }] : [];
      });
    });
  }

  #nearBorders<Place extends ElevatedPoint>(
    start: Place,
    end: Place,
    samples: (place: Place) => Point[],
  ): Place[] {
    const lines = samples(end).map((to): Segment => [
      { x: to.x - end.x + start.x, y: to.y - end.y + start.y },
      to,
    ]);
    const rise = end.elevation - start.elevation;
    const either = (fraction: number | null, margin: number): number[] =>
      fraction === null ? [] : [fraction - margin, fraction + margin];
    // The share of the line that takes it one pixel away from an edge.
    const pixel = ([a, b]: Segment): number =>
      Math.hypot(b.x - a.x, b.y - a.y) /
      Math.abs((end.x - start.x) * (b.y - a.y) - (end.y - start.y) * (b.x - a.x));
    return this.#outlines
      .flatMap(({ edges }) =>
        edges.flatMap((edge) => lines.flatMap((line) => either(crossing(line, edge), pixel(edge)))),
      )
      .concat([this.#bottom, this.#top].flatMap((level) => either((level - start.elevation) / rise, 0.001)))
      .filter((fraction) => fraction > 0 && fraction < 1)
      .sort((a, b) => a - b)
      .map((fraction) => {
        const { x, y } = between(start, end, fraction);
        return { ...end, x: Math.round(x), y: Math.round(y), elevation: start.elevation + rise * fraction };
      });
  }
}
