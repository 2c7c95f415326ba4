import type { Pixel } from "../combat/facing.ts";

/** Above 0 on one side of the line from `from` to `to`, below 0 on the other. */
function sideOf(from: Pixel, to: Pixel, { x, y }: Pixel): number {
  return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

/** Whether the line between two points crosses a wall, or touches its end. Running along it is no crossing. */
export function crosses(
  from: Pixel,
  to: Pixel,
  [x = 0, y = 0, endX = 0, endY = 0]: readonly number[],
): boolean {
  const [start, end] = [
    { x, y },
    { x: endX, y: endY },
  ];
  const isAcross = sideOf(start, end, from) * sideOf(start, end, to) < 0;
  return isAcross && sideOf(from, to, start) * sideOf(from, to, end) <= 0;
}
