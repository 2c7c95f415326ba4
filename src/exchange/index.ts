export { FIGURE_LIMITS, type FigureData, type FigureList, parseFigures } from "./figures/parse-figures.ts";
export { formatGear } from "./format-gear.ts";
export { LIST_LIMITS } from "./list.ts";
export type { GearItem, GearList, ParseOptions, Problem, RowChoice } from "./list.ts";
export { parseGear } from "./parse-gear.ts";
export { parseRuleset } from "./ruleset.ts";
