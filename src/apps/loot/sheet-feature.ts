import type { SheetFeature } from "../sheet/feature.ts";
import { secretsView } from "./secrets-part.ts";

export const lootFeature: SheetFeature = {
  itemParts: {
    secrets: { template: "loot/secrets", partials: ["sheet/field", "sheet/editor"], view: secretsView },
  },
};
