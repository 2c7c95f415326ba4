import { combatFeature } from "../combat/sheet-feature.ts";
import { exchangeFeature } from "../exchange/sheet-feature.ts";
import { movementFeature } from "../movement/sheet-feature.ts";
import { partyFeature } from "../party/sheet-feature.ts";
import type { SheetFeature } from "./feature.ts";

export const FEATURES: readonly SheetFeature[] = [
  combatFeature,
  movementFeature,
  partyFeature,
  exchangeFeature,
];
