import { showsReach } from "../data/movement-settings.ts";
import { withFallback } from "../fallback.ts";
import { SYSTEM_ID } from "../id.ts";
import { budgetFor, mayRead, type TokenBudget } from "../queries/movement/budget.ts";
import { standingPoint } from "../queries/movement/waypoints.ts";
import { type Cell, reachableCells } from "../rules/movement/reach.ts";
import { RANGE_COLORS } from "./colors.ts";
import { TokenGrid } from "./movement-grid.ts";
import { outlineOfReach } from "./outline.ts";
import { isKnown } from "./sight.ts";

const LAYER = `${SYSTEM_ID}.reach`;
const STYLE = { color: RANGE_COLORS.paid, border: RANGE_COLORS.paid, alpha: 0.25 };

/** Every cell that the token can still come to cover. */
function cellsInReach(budget: TokenBudget, scene: Scene.Implementation): Cell[] {
  const { token, allowance, covered } = budget;
  const movementGrid = new TokenGrid(budget, scene);
  const cells = reachableCells(movementGrid.start, allowance - covered, movementGrid);
  if (token.width <= 1 && token.height <= 1) return cells;
  return cells.flatMap((cell) => token.getOccupiedGridSpaceOffsets(movementGrid.waypointAt(cell)));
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

function shadeReach(): void {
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
  const { elevation } = budget.token._source;
  for (const { i, j } of cellsInReach(budget, scene)) {
    if (!isKnown({ ...scene.grid.getCenterPoint({ i, j }), elevation })) continue;
    const { x, y } = scene.grid.getTopLeftPoint({ i, j });
    layer.highlightPosition(LAYER, { x, y, color: STYLE.color, border: STYLE.border, alpha: STYLE.alpha });
  }
}

/** Shades what the selected token can still reach this turn, as far as the user has seen or explored it. */
export function drawReach(): void {
  withFallback("Shading a token's reach", shadeReach, () => {
    forgetReach();
    canvas.interface?.grid?.clearHighlightLayer(LAYER);
  });
}
