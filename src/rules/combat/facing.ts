/** Where something lies, as seen from a figure. */
export type Arc = "front" | "side" | "rear";

/** A point of the map, with y running down the map. */
export interface Pixel {
  x: number;
  y: number;
}

/** How a scene's cells lie, which decides the ways that a figure can face. */
export type Layout = "hexColumns" | "hexRows" | "squares" | "gridless";

/** Which way a figure faces. */
export interface Facing {
  /** In degrees, as Foundry gives a token's rotation: 0 is down the map, and 90 is to the left. */
  angle: number;
  layout: Layout;
  prone: boolean;
}

/** The angle to one neighboring cell, and that between neighbors. Without a grid the arcs are those of a hex. */
const NEIGHBORS: Readonly<Record<Layout, { first: number; step: number }>> = {
  hexColumns: { first: 0, step: 60 },
  hexRows: { first: 30, step: 60 },
  squares: { first: 0, step: 45 },
  gridless: { first: 0, step: 60 },
};

/** Positions are whole pixels, so a cell on the line between two arcs may lie a little to either side of it. */
const SLACK_IN_PIXELS = 2;
const DEGREES_PER_RADIAN = 180 / Math.PI;

function withinCircle(angle: number): number {
  return ((angle % 360) + 360) % 360;
}

/** The signed turn from one angle to another, the short way round. */
export function turnBetween(from: number, to: number): number {
  return withinCircle(to - from + 180) - 180;
}

/** The angle at which a figure at one position looks straight at another. */
export function bearing(from: Pixel, to: Pixel): number {
  return withinCircle(Math.atan2(from.x - to.x, to.y - from.y) * DEGREES_PER_RADIAN);
}

/** The nearest angle that looks at a neighboring cell. Without a grid that is any whole degree. */
export function snapAngle(angle: number, layout: Layout): number {
  if (layout === "gridless") return withinCircle(Math.round(angle));
  const { first, step } = NEIGHBORS[layout];
  return withinCircle(first + Math.round((withinCircle(angle) - first) / step) * step);
}

/** The angle after turning by some neighbors, clockwise if above 0. */
export function turnedBy({ angle, layout }: Pick<Facing, "angle" | "layout">, steps: number): number {
  return snapAngle(angle + steps * NEIGHBORS[layout].step, layout);
}

/**
 * In which arc of a figure another position lies, at any distance. Three neighbors are its front, the one behind it is
 * its rear, and the others are its sides. What lies on the line between two arcs is in the one nearer the front.
 * @param from the figure's center, also for a large one
 */
export function arcOf({ angle, layout, prone }: Facing, from: Pixel, to: Pixel): Arc {
  if (prone) return "rear";
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  if (distance <= SLACK_IN_PIXELS) return "front";
  const slack = (SLACK_IN_PIXELS / distance) * DEGREES_PER_RADIAN;
  const aside = Math.abs(turnBetween(angle, bearing(from, to))) - slack;
  const { step } = NEIGHBORS[layout];
  if (aside <= 1.5 * step) return "front";
  return aside <= 180 - step / 2 ? "side" : "rear";
}
