import { type ElevatedPoint, type Point, pairs } from "./geometry.ts";
import { type BaseGrid, HexagonalGrid, type Offset } from "./grid.ts";

/** Where a token stands on a grid. `x` and `y` are its top-left corner, `width` and `height` count spaces. */
export interface Position extends ElevatedPoint {
  width: number;
  height: number;
  shape: number;
}

export interface Waypoint extends Position {
  action: string;
  terrain: { difficulty: number | null } | null;
  snapped: boolean;
  explicit: boolean;
  checkpoint: boolean;
  intermediate: boolean;
}

export interface MeasuredWaypoint extends Waypoint {
  cost: number;
  userId: string;
  movementId: string | null;
}

export function positionOf({ x, y, elevation, width, height, shape }: Position): Position {
  return { x, y, elevation, width, height, shape };
}

export function samePosition(a: Position, b: Position): boolean {
  return JSON.stringify(positionOf(a)) === JSON.stringify(positionOf(b));
}

/** A waypoint takes the position and action that it leaves out from the one before it. */
export function fillWaypoints(start: Position, action: string, waypoints: Partial<Waypoint>[]): Waypoint[] {
  let last = { ...start, action };
  return waypoints.map((given) => {
    const pick = <Key extends keyof typeof last>(key: Key): (typeof last)[Key] =>
      (given as Partial<typeof last>)[key] ?? last[key];
    last = {
      x: Math.round(pick("x")),
      y: Math.round(pick("y")),
      elevation: pick("elevation"),
      width: pick("width"),
      height: pick("height"),
      shape: pick("shape"),
      action: pick("action"),
    };
    const {
      terrain = null,
      snapped = false,
      explicit = false,
      checkpoint = false,
      intermediate = false,
    } = given;
    return Object.assign({ terrain, snapped, explicit, checkpoint, intermediate }, last);
  });
}

export function pixelSize(grid: BaseGrid, { width, height }: Position): { width: number; height: number } {
  // Rows of hexes interlock, so each one after the first adds three quarters of a hex.
  const stacked = (count: number): number => (count < 1 ? count : 0.75 * count + 0.25);
  if (grid instanceof HexagonalGrid) {
    if (grid.columns) width = stacked(width);
    else height = stacked(height);
  }
  return { width: width * grid.sizeX, height: height * grid.sizeY };
}

export function centerOf(grid: BaseGrid, position: Position): ElevatedPoint {
  const { width, height } = pixelSize(grid, position);
  return { x: position.x + width / 2, y: position.y + height / 2, elevation: position.elevation };
}

/** From a token's corner to the center of the first space that it covers. */
function anchorShift(grid: BaseGrid, { width, height }: Position): Point {
  const shift = { x: (grid.sizeX * Math.min(width, 1)) / 2, y: (grid.sizeY * Math.min(height, 1)) / 2 };
  if (grid instanceof HexagonalGrid) {
    const inset = Math.max(0, Math.floor(((grid.columns ? width : height) - 1) / 2));
    shift[grid.columns ? "y" : "x"] += (inset * grid.size) / 2;
  }
  return grid.isGridless ? { x: 0, y: 0 } : shift;
}

export function anchorOf(grid: BaseGrid, position: Position): ElevatedPoint {
  const shift = anchorShift(grid, position);
  return { x: position.x + shift.x, y: position.y + shift.y, elevation: position.elevation };
}

export function positionAt(grid: BaseGrid, offset: Offset, position: Position): ElevatedPoint {
  const [center, shift] = [grid.getCenterPoint(offset), anchorShift(grid, position)];
  const elevation = center.elevation ?? position.elevation;
  return { x: Math.round(center.x - shift.x), y: Math.round(center.y - shift.y), elevation };
}

export function snap(grid: BaseGrid, position: Position): ElevatedPoint {
  const { x, y, elevation } = position;
  return grid.isGridless
    ? { x, y, elevation }
    : positionAt(grid, grid.getOffset(anchorOf(grid, position)), position);
}

export function occupiedOffsets(grid: BaseGrid, position: Position): Offset[] {
  if (grid.isGridless) return [];
  const snapped = { ...position, ...snap(grid, position) };
  const [size, middle] = [pixelSize(grid, snapped), centerOf(grid, snapped)];
  const [top, left, bottom, right] = grid.getOffsetRange({ ...snapped, ...size });
  const offsets: Offset[] = [];
  for (let i = top; i < bottom; i++) {
    for (let j = left; j < right; j++) {
      const { x, y } = grid.getCenterPoint({ i, j });
      const [across, down] = [Math.abs(x - middle.x) / size.width, Math.abs(y - middle.y) / size.height];
      if ((grid.isSquare ? Math.max(across, down) : Math.hypot(across, down)) < 0.48) offsets.push({ i, j });
    }
  }
  return offsets;
}

/** Adds an intermediate waypoint in every space that the path passes through between two waypoints. */
export function completePath(
  grid: BaseGrid,
  path: Waypoint[],
  teleports: (action: string) => boolean,
): Waypoint[] {
  const steps = pairs(path).flatMap(([from, to]) => {
    if (grid.isGridless || teleports(to.action)) return [to];
    const passed = grid.getDirectPath([anchorOf(grid, from), anchorOf(grid, to)]).slice(1, -1);
    const marks = { snapped: true, explicit: false, checkpoint: false, intermediate: true };
    return [...passed.map((offset) => ({ ...to, ...positionAt(grid, offset, to), ...marks })), to];
  });
  return [...path.slice(0, 1), ...steps];
}
