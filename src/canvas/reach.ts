import { setting } from "../data/settings.ts";
import { withFallback } from "../fallback.ts";
import { SYSTEM_ID } from "../id.ts";
import { crowdAround } from "../queries/movement/among-figures.ts";
import { budgetFor, mayRead, type TokenBudget } from "../queries/movement/budget.ts";
import type { Crowd } from "../queries/movement/crowd.ts";
import { isTeleport, type Point, standingPoint } from "../queries/movement/waypoints.ts";
import { isKnown, isSightLimited } from "../queries/space/sight.ts";
import type { Pixel } from "../rules/combat/facing.ts";
import { type Cell, cellKey, reachableCells } from "../rules/movement/reach.ts";
import { outlineOfReach } from "./gridless/outline.ts";
import { TokenGrid } from "./movement-grid.ts";
import { RANGE_COLORS } from "./ruler.ts";

type GridLayer = foundry.canvas.layers.GridLayer;

const LAYER = `${SYSTEM_ID}.reach`;
const MARKS = `${SYSTEM_ID}.engaged`;
const CELL_ALPHA = 0.25;
/** Without a grid there are no borders of cells to help it stand out. */
const OUTLINE_ALPHA = 0.35;
/** Of the cross on a cell where a move would end engaged. */
const ENGAGED_COLOR = 0x7a1608;

/** In cells from its center: one arm of a cross, which is drawn four times round. */
const CROSS_ARM = [
  [0, -0.05],
  [0.11, -0.16],
  [0.16, -0.11],
] as const;

const CROSS = [0, 1, 2, 3].flatMap((quarter) => {
  const [cos, sin] = [Math.cos((quarter * Math.PI) / 2), Math.sin((quarter * Math.PI) / 2)];
  return CROSS_ARM.map(([x, y]) => ({ x: x * cos - y * sin, y: x * sin + y * cos }));
});

/** The budget of the one selected token, if it is that token's turn and it can walk. */
function selectedBudget(): TokenBudget | null {
  const [token, other] = canvas.tokens?.controlled ?? [];
  const budget = token && !other && setting("showReach") ? budgetFor(token.document) : null;
  if (budget?.status !== "onTurn" || budget.barred || !mayRead(budget)) return null;
  return isTeleport(standingPoint(budget.token)) ? null : budget;
}

let shown = "";

/** Makes the next `drawReach` search again, though the token and its budget are as they were. */
export function forgetReach(): void {
  shown = "";
}

/** A shape, so that it does not depend on telling colors apart. */
function markEngaged(marks: PIXI.Graphics, { size }: foundry.grid.BaseGrid, points: readonly Pixel[]): void {
  marks.lineStyle(size / 50, 0xffffff);
  for (const point of points) {
    const corners = CROSS.flatMap(({ x, y }) => [point.x + x * size, point.y + y * size]);
    marks.beginFill(ENGAGED_COLOR).drawPolygon(corners).endFill();
  }
}

/** Shades every cell that the token can still come to cover. Returns the centers of those where it would be engaged. */
function shadeCells(
  layer: GridLayer,
  budget: TokenBudget,
  scene: Scene.Implementation,
  crowd: Crowd | null,
): Point[] {
  const { token, allowance, covered } = budget;
  const movementGrid = new TokenGrid(budget, scene, crowd);
  const ends = reachableCells(movementGrid.start, allowance - covered, movementGrid);
  const { elevation } = token._source;
  const centerOf = ({ i, j }: Cell): Point => {
    const { x, y } = scene.grid.getCenterPoint({ i, j });
    return { x, y, elevation };
  };
  const color = RANGE_COLORS.paid;
  const isLimited = isSightLimited();
  for (const { i, j } of movementGrid.cellsCovered(ends)) {
    if (isLimited && !isKnown(centerOf({ i, j }))) continue;
    const { x, y } = scene.grid.getTopLeftPoint({ i, j });
    layer.highlightPosition(LAYER, { x, y, color, border: color, alpha: CELL_ALPHA });
  }
  const engaged = new Map(movementGrid.cellsEngaged(ends).map((cell) => [cellKey(cell.i, cell.j), cell]));
  return [...engaged.values()].map(centerOf).filter((center) => isKnown(center));
}

/** The fans overlap, so they are drawn solid, and the whole layer is then made translucent. */
function shadeOutline(
  layer: GridLayer,
  budget: TokenBudget,
  scene: Scene.Implementation,
  crowd: Crowd | null,
): Pixel[] {
  const { fans, engaged } = outlineOfReach(budget, scene, crowd);
  const drawing = layer.addHighlightLayer(LAYER);
  drawing.filters ??= [new PIXI.AlphaFilter(OUTLINE_ALPHA)];
  drawing.beginFill(RANGE_COLORS.paid);
  for (const fan of fans)
    drawing.drawPolygon(fan.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })));
  drawing.endFill();
  return engaged;
}

function clearReach(): void {
  for (const name of [LAYER, MARKS]) canvas.interface?.grid?.clearHighlightLayer(name);
}

function shadeReach(): void {
  const [layer, scene] = [canvas.interface?.grid, canvas.scene];
  if (!canvas.ready || !layer || !scene) return;
  const budget = selectedBudget();
  const crowd = budget && crowdAround(budget, { seenOnly: true });
  const state = JSON.stringify(
    budget && [
      [standingPoint(budget.token), budget.token.id],
      [budget.scale, budget.allowance, budget.covered, budget.freedom],
      crowd?.describe(),
    ],
  );
  if (state === shown) return;
  shown = state;
  layer.addHighlightLayer(LAYER);
  const marks = layer.addHighlightLayer(MARKS);
  clearReach();
  if (!budget) return;
  const shade = scene.grid.isGridless ? shadeOutline : shadeCells;
  markEngaged(marks, scene.grid, shade(layer, budget, scene, crowd));
}

/** Shades what the selected token can still reach this turn, as far as the user has seen or explored it. */
export function drawReach(): void {
  withFallback("Shading a token's reach", shadeReach, () => {
    forgetReach();
    clearReach();
  });
}
