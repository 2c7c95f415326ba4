import type { Pixel } from "../combat/facing.ts";
import { angleTo, gapOf, type Line, toward } from "./lines.ts";
import { enqueue } from "./queue.ts";

// Without a grid, the cheapest way to a point runs straight, and bends only beside an obstacle or where the ground
// changes. So the reach is a fan of straight ways from the token, and one more from each bend that it can get to.

/** Some directions, clockwise from the first. Both are in radians. */
interface Sector {
  first: number;
  width: number;
}

export interface Bend extends Pixel {
  /** The directions that its obstacle leaves open. Without one, a way may go on from it in any direction. */
  open?: Sector;
}

/** The cheapest way to a bend so far, and the directions in which it may go on. */
interface Arrival {
  bend: Bend;
  spent: number;
  sector: Sector;
}

/** The straight ways from one source. */
export interface Outlook {
  /** In pixels. No way is longer. */
  range: number;
  /** The directions just either side of each wall's end in view, which keep the edge of a fan sharp. */
  edgesIn(isWanted: (angle: number) => boolean): number[];
  /** The last point in a direction at which a move can end. */
  endOf(angle: number): Pixel;
  /** What has been spent on getting to a point. Infinity if that is not below `toBeat`, or the way is not open. */
  spentAt(point: Pixel, toBeat: number): number;
}

const TURN = 2 * Math.PI;
/** Between the rays of a fan. The token's own is the largest, and has twice as many. */
const RAY_SPACING = TURN / 60;
const ALL_AROUND: Sector = { first: 0, width: TURN };

function within({ first }: Sector, angle: number): number {
  return angle - first - TURN * Math.floor((angle - first) / TURN);
}

/** A bend at `clearance` from each end of some lines, in the widest gap between those that meet there. */
export function bendsAround(lines: readonly Line[], clearance: number): Required<Bend>[] {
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
    return { ...toward(joint, open.first + open.width / 2, clearance), open };
  });
}

/** What the obstacle at a bend hides from a way that arrives at an angle. Null if that way does not graze it. */
function shadowAt({ open }: Bend, angle: number): Sector | null {
  if (!open) return ALL_AROUND;
  const ahead = within(open, angle);
  if (ahead > open.width || open.width <= Math.PI) return null;
  const [from, to] = ahead < Math.PI ? [0, ahead] : [ahead, open.width];
  // A little more on both sides leaves no crack beside the obstacle, or beside the fan before.
  return { first: open.first + from - RAY_SPACING, width: to - from + 2 * RAY_SPACING };
}

function fanOver(sector: Sector, source: Pixel, outlook: Outlook, spacing: number): Pixel[] {
  const steps = Math.ceil(sector.width / spacing - 1e-9);
  const even = Array.from({ length: steps }, (_, step) => step * spacing);
  const edges = outlook
    .edgesIn((angle) => within(sector, angle) < sector.width - 1e-3)
    .map((angle) => within(sector, angle));
  const endAt = (angle: number): Pixel => outlook.endOf(sector.first + angle);
  const ends = [...even, ...edges].sort((a, b) => a - b).map(endAt);
  return sector === ALL_AROUND ? ends : [...ends, endAt(sector.width), source];
}

/** Polygons that may overlap, and together cover where a move can get to. The bends are taken by Dijkstra's search. */
export function fansFrom(
  start: Pixel,
  spentAtStart: number,
  bends: readonly Bend[],
  outlookFrom: (source: Pixel, spent: number) => Outlook,
): Pixel[][] {
  const fans: Pixel[][] = [];
  const queue: Arrival[] = [{ bend: start, spent: spentAtStart, sector: ALL_AROUND }];
  const cheapest = new Map<Bend, number>();
  for (const best of queue) {
    if (best.spent > (cheapest.get(best.bend) ?? Infinity)) continue;
    const source = { x: best.bend.x, y: best.bend.y };
    const outlook = outlookFrom(source, best.spent);
    fans.push(fanOver(best.sector, source, outlook, best.bend === start ? RAY_SPACING / 2 : RAY_SPACING));
    for (const bend of bends) {
      const known = gapOf(source, bend) > outlook.range ? 0 : (cheapest.get(bend) ?? Infinity);
      if (known <= best.spent) continue;
      const angle = angleTo(source, bend);
      const sector = within(best.sector, angle) <= best.sector.width && shadowAt(bend, angle);
      const spent = sector ? outlook.spentAt(bend, known) : Infinity;
      if (!sector || spent >= known) continue;
      cheapest.set(bend, spent);
      enqueue(queue, { bend, spent, sector }, (arrival) => arrival.spent);
    }
  }
  return fans;
}
