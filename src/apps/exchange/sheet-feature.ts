import type { SheetFeature } from "../sheet/feature.ts";

export const exchangeFeature: SheetFeature = {};
