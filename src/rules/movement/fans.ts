import type { Pixel } from "../combat/facing.ts";
import { angleTo, type Line, toward } from "./lines.ts";
import { insertByCost } from "./queue.ts";
import { ALL_AROUND, type Ray, rayAt, type Sector, TURN, type View } from "./rays.ts";

// Without a grid, the cheapest way to a point runs straight, and bends only beside an obstacle or where the ground
// changes. So the reach is a fan of straight ways from the token, and one more from each bend that it can get to.

export interface Bend {
  point: Pixel;
  /** The directions that its obstacle leaves open. */
  open: Sector;
  /** Where the ground changes, a way may go on in any of them. Otherwise it only turns around the obstacle. */
  isBorder: boolean;
}

/** The cheapest way to a bend so far, and the directions in which it may go on. */
export interface Arrival {
  bend: Bend;
  spent: number;
  sector: Sector;
}

/** The straight ways from one source. */
export interface Outlook {
  arrival: Arrival;
  view: View;
  /** Those in view. */
  bends: Bend[];
  /** Whether no wall is in the way to a corner. */
  sees: (corner: Pixel) => boolean;
  /** The last point of a ray at which a move can end. */
  endOf: (ray: Ray) => Pixel;
  /** A quick floor under `spentAt`. */
  leastTo(point: Pixel): number;
  /** What has been spent on getting to a point. Infinity if that is not below `toBeat`, or the way is not open. */
  spentAt(point: Pixel, toBeat: number): number;
}

/** Between the rays of a fan. The token's own is the largest, and has twice as many. Those along a border overlap, and have half. */
const RAY_SPACING = TURN / 60;
/** In radians: either side of a corner. */
const HAIR = 1e-3;

function within({ first }: Sector, angle: number): number {
  return angle - first - TURN * Math.floor((angle - first) / TURN);
}

/** A bend at `clearance` from each end of some lines, in the widest gap between those that meet there. */
export function bendsAround(lines: readonly Line[], clearance: number): Bend[] {
  const joints = new Map<string, { joint: Pixel; angles: number[] }>();
  for (const [one, other] of lines) {
    for (const [joint, end] of [
      [one, other],
      [other, one],
    ] as const) {
      const key = `${joint.x},${joint.y}`;
      joints.set(key, { joint, angles: [...(joints.get(key)?.angles ?? []), angleTo(joint, end)] });
    }
  }
  return [...joints.values()].map(({ joint, angles }) => {
    const open = angles
      .sort((a, b) => a - b)
      .map((first, index) => ({ first, width: (angles[index + 1] ?? (angles[0] ?? 0) + TURN) - first }))
      .reduce((widest, gap) => (gap.width > widest.width ? gap : widest));
    return { point: toward(joint, open.first + open.width / 2, clearance), open, isBorder: false };
  });
}

/** What the obstacle at a bend hides from a way that arrives at an angle. Null if that way does not graze it. */
function shadowAt({ open, isBorder }: Bend, angle: number): Sector | null {
  if (open === ALL_AROUND) return open;
  const ahead = within(open, angle);
  if (!isBorder && (ahead > open.width || open.width <= Math.PI)) return null;
  const [from, to] = isBorder ? [0, open.width] : ahead < open.width / 2 ? [0, ahead] : [ahead, open.width];
  // A little more on both sides leaves no crack beside the obstacle, or beside the fan before.
  return { first: open.first + from - RAY_SPACING, width: to - from + 2 * RAY_SPACING };
}

/** The polygon that the ways from one source cover. A ray just either side of each corner keeps its edge sharp. */
export function fanOf({ arrival, view, sees, endOf }: Outlook, corners: readonly Pixel[]): Pixel[] {
  const { sector, bend } = arrival;
  const spacing = RAY_SPACING * (bend.isBorder ? 2 : sector === ALL_AROUND ? 0.5 : 1);
  const angles: number[] = [];
  for (let angle = 0; angle < sector.width - HAIR; angle += spacing) angles.push(angle);
  for (const corner of corners) {
    if (!view.holds(corner) || !sees(corner)) continue;
    const angle = within(sector, angleTo(view.source, corner));
    angles.push(angle - HAIR, angle + HAIR);
  }
  const endAt = (angle: number): Pixel => endOf(rayAt(view.source, sector.first + angle));
  const ends = angles.sort((a, b) => a - b).map(endAt);
  return sector === ALL_AROUND ? ends : [...ends, endAt(sector.width), view.source];
}

/** The ways from the start, and from each bend that a move can get to. The bends are taken by Dijkstra's search. */
export function outlooksFrom(
  start: Pixel,
  spentAtStart: number,
  outlookFrom: (arrival: Arrival) => Outlook,
): Outlook[] {
  const outlooks: Outlook[] = [];
  const first = { point: start, open: ALL_AROUND, isBorder: false };
  const queue: Arrival[] = [{ bend: first, spent: spentAtStart, sector: ALL_AROUND }];
  const cheapest = new Map<Bend, number>();
  for (const best of queue) {
    if (best.spent > (cheapest.get(best.bend) ?? Infinity)) continue;
    const outlook = outlookFrom(best);
    outlooks.push(outlook);
    for (const bend of outlook.bends) {
      const known = cheapest.get(bend) ?? Infinity;
      if (known <= best.spent || outlook.leastTo(bend.point) >= known) continue;
      const sector = shadowAt(bend, angleTo(best.bend.point, bend.point));
      const spent = sector ? outlook.spentAt(bend.point, known) : Infinity;
      if (!sector || spent >= known) continue;
      cheapest.set(bend, spent);
      insertByCost(queue, { bend, spent, sector }, (arrival) => arrival.spent);
    }
  }
  return outlooks;
}
