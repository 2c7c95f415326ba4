import type { Pixel } from "../combat/facing.ts";
import { angleTo, gapOf, type Line, toward } from "./lines.ts";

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

export interface Source extends Pixel {
  /** What the way to it costs. */
  spent: number;
}

/** The straight ways from one source. */
export interface Outlook {
  /** In pixels. No way is longer. */
  range: number;
  /** The directions just either side of each wall's end in view, which keep the edge of a fan sharp. */
  edgesIn(isWanted: (angle: number) => boolean): number[];
  /** The last point in a direction at which a move can end. */
  endOf(angle: number): Pixel;
  /** What has been spent on getting to a point, or Infinity if a move cannot go on from there. */
  spentAt(point: Pixel): number;
}

const TURN = 2 * Math.PI;
const RAY_SPACING = TURN / 120;
const ALL_AROUND: Sector = { first: 0, width: TURN };

function within({ first }: Sector, angle: number): number {
  return (((angle - first) % TURN) + TURN) % TURN;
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

function fanOver(sector: Sector, source: Source, outlook: Outlook): Pixel[] {
  const steps = Math.ceil(sector.width / RAY_SPACING - 1e-9);
  const even = Array.from({ length: steps }, (_, step) => step * RAY_SPACING);
  const edges = outlook
    .edgesIn((angle) => within(sector, angle) < sector.width - 1e-3)
    .map((angle) => within(sector, angle));
  const endAt = (angle: number): Pixel => outlook.endOf(sector.first + angle);
  const ends = [...even, ...edges].sort((a, b) => a - b).map(endAt);
  return sector === ALL_AROUND ? ends : [...ends, endAt(sector.width), source];
}

/** Polygons that may overlap, and together cover where a move can get to. The bends are taken by Dijkstra's search. */
export function fansFrom(
  start: Source,
  bends: readonly Bend[],
  outlookFrom: (source: Source) => Outlook,
): Pixel[][] {
  const fans: Pixel[][] = [];
  const unused = new Set(bends);
  const queue = new Map<Bend, Source & { sector: Sector }>([[start, { ...start, sector: ALL_AROUND }]]);
  while (queue.size > 0) {
    const [used, source] = [...queue].reduce((best, each) => (each[1].spent < best[1].spent ? each : best));
    queue.delete(used);
    unused.delete(used);
    const outlook = outlookFrom(source);
    fans.push(fanOver(source.sector, source, outlook));
    for (const bend of unused) {
      if (gapOf(source, bend) > outlook.range) continue;
      const [angle, known] = [angleTo(source, bend), queue.get(bend)?.spent ?? Infinity];
      const sector = within(source.sector, angle) <= source.sector.width && shadowAt(bend, angle);
      if (!sector || known <= source.spent) continue;
      const spent = outlook.spentAt(bend);
      if (spent < known) queue.set(bend, { x: bend.x, y: bend.y, spent, sector });
    }
  }
  return fans;
}
