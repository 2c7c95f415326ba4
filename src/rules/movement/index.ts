export { allowanceFor } from "./allowance.ts";
export { reachableCells } from "./reach.ts";
export { scaleOf } from "./scale.ts";
export { decideMovement, freshTurn, type MovementBudget } from "./budget.ts";
