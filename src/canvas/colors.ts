import type { Range } from "../rules/movement/budget.ts";

/** Green, amber and vermilion, picked to stay apart for the color-blind. The ruler's label says the same in words. */
export const RANGE_COLORS: Record<Range, number> = { paid: 0x1fb58a, buyable: 0xf2c531, beyond: 0xe0452b };

/** Of the cross on a cell where a move would end engaged. */
export const ENGAGED_COLOR = 0x7a1608;
