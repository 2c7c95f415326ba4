import { showsReach } from "../data/movement-settings.ts";
import { budgetFor, mayRead, type TokenBudget } from "../documents/movement/budget.ts";
import { pointAtLimit } from "../documents/movement/stop.ts";
import { tallyAfter } from "../documents/movement/tally.ts";
import { previewPath, standingPoint } from "../documents/movement/waypoints.ts";
import { SYSTEM_ID } from "../id.ts";
import { type Cell, reachableCells } from "../rules/movement/reach.ts";
import { TokenBoard } from "./board.ts";
import { RANGE_COLORS } from "./colors.ts";

const LAYER = `${SYSTEM_ID}.reach`;
const STYLE = { color: RANGE_COLORS.paid, border: RANGE_COLORS.paid, alpha: 0.25 };
const RAYS = 120;

/** Every cell that the token can still come to cover. */
function cellsInReach(budget: TokenBudget, scene: Scene.Implementation): Cell[] {
  const { token, allowance, covered } = budget;
  const board = new TokenBoard(budget, scene);
  const cells = reachableCells(board.start, allowance - covered, board);
  if (token.width <= 1 && token.height <= 1) return cells;
  return cells.flatMap((cell) => token.getOccupiedGridSpaceOffsets(board.waypointAt(cell)));
}

/** Without cells, the reach is the outline of where a straight drag in each direction would end. */
function outlineOfReach(budget: TokenBudget, scene: Scene.Implementation): PIXI.Polygon {
  const { token } = budget;
  const origin = standingPoint(token);
  const far = Math.hypot(scene.dimensions.width, scene.dimensions.height);
  const ends = Array.from({ length: RAYS }, (_, ray) => {
    const angle = (2 * Math.PI * ray) / RAYS;
    const aim = {
      ...origin,
      x: Math.round(origin.x + far * Math.cos(angle)),
      y: Math.round(origin.y + far * Math.sin(angle)),
    };
    const [path] = previewPath(token, [origin, aim]);
    const strides = tallyAfter(budget, path);
    return token.getCenterPoint(pointAtLimit(budget, strides) ?? strides.at(-1)?.waypoint);
  });
  return new PIXI.Polygon(ends.flatMap(({ x, y }) => [x, y]));
}

/** The budget of the one selected token, if it is that token's turn and it can walk. */
function selectedBudget(): TokenBudget | null {
  const [token, other] = canvas.tokens?.controlled ?? [];
  const budget = token && !other && showsReach() ? budgetFor(token.document) : null;
  if (budget?.status !== "onTurn" || budget.barred || !mayRead(budget)) return null;
  return CONFIG.Token.movement.actions[standingPoint(budget.token).action]?.teleport ? null : budget;
}

let shown = "";

/** Makes the next `drawReach` search again, though the token and its budget are as they were. */
export function forgetReach(): void {
  shown = "";
}

/** Shades what the selected token can still reach this turn. */
export function drawReach(): void {
  const [layer, scene] = [canvas.interface?.grid, canvas.scene];
  if (!canvas.ready || !layer || !scene) return;
  const budget = selectedBudget();
  const state = JSON.stringify(
    budget && [standingPoint(budget.token), budget.token.id, budget.scale, budget.allowance, budget.covered],
  );
  if (state === shown) return;
  shown = state;
  layer.addHighlightLayer(LAYER);
  layer.clearHighlightLayer(LAYER);
  if (!budget) return;
  if (scene.grid.isGridless)
    return layer.highlightPosition(LAYER, { ...STYLE, x: 0, y: 0, shape: outlineOfReach(budget, scene) });
  for (const { i, j } of cellsInReach(budget, scene)) {
    const { x, y } = scene.grid.getTopLeftPoint({ i, j });
    layer.highlightPosition(LAYER, { x, y, color: STYLE.color, border: STYLE.border, alpha: STYLE.alpha });
  }
}
