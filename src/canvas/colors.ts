import type { Range } from "../rules/movement/budget.ts";

/** Green, amber and vermilion, picked to stay apart for the color-blind. The ruler's label says the same in words. */
export const RANGE_COLORS: Record<Range, number> = { paid: 0x1fb58a, buyable: 0xf2c531, beyond: 0xe0452b };
