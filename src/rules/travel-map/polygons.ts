import type { Pixel } from "../combat/facing.ts";

/** The closed lines around some cells. Each cell lists its corners the same way round, so a shared edge cancels out. */
export function outlinesOf(cells: readonly (readonly Pixel[])[]): Pixel[][] {
  // The odd fraction keeps a corner on half a pixel from being rounded one way in one cell, and the other in the next.
  const keyOf = ({ x, y }: Pixel): number => Math.round(x + 0.013) * 2 ** 20 + Math.round(y + 0.013);
  const sidesFrom = new Map<number, { to: Pixel; key: number }[]>();
  for (const corners of cells) {
    let from = keyOf(corners.at(-1) as Pixel);
    for (const to of corners) {
      const key = keyOf(to);
      const opposite = sidesFrom.get(key);
      const shared = opposite?.findIndex((side) => side.key === from) ?? -1;
      if (shared >= 0) opposite?.splice(shared, 1);
      else if (!sidesFrom.get(from)?.push({ to, key })) sidesFrom.set(from, [{ to, key }]);
      from = key;
    }
  }
  const outlines: Pixel[][] = [];
  for (const sides of sidesFrom.values()) {
    const outline: Pixel[] = [];
    for (let side = sides.pop(); side; side = sidesFrom.get(side.key)?.pop()) outline.push(side.to);
    if (outline.length > 0) outlines.push(outline);
  }
  return outlines;
}

/** The outlines of some cells as open lines, without the sides that have no cell of the map beyond them. */
export function bordersOf(
  cells: readonly (readonly Pixel[])[],
  isOnMap: (center: Pixel) => boolean,
): Pixel[][] {
  // From the middle of a side to the center of a cell, in lengths of that side.
  const apothem = 0.5 / Math.tan(Math.PI / (cells[0]?.length ?? 4));
  const isInland = (from: Pixel, to: Pixel): boolean =>
    [apothem, -apothem].every((across) =>
      isOnMap({
        x: (from.x + to.x) / 2 + (to.y - from.y) * across,
        y: (from.y + to.y) / 2 - (to.x - from.x) * across,
      }),
    );
  const lines: Pixel[][] = [];
  for (const outline of outlinesOf(cells)) {
    for (const [index, to] of outline.entries()) {
      const [from, line] = [outline.at(index - 1) ?? to, lines.at(-1)];
      if (!isInland(from, to)) continue;
      if (line?.at(-1) === from) line.push(to);
      else lines.push([from, to]);
    }
  }
  return lines;
}
