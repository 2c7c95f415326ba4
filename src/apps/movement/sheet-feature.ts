import type { SheetFeature } from "../sheet/feature.ts";

export const movementFeature: SheetFeature = {};
