import { WORLD_API } from "./api.ts";
import { burdenFeature } from "./apps/burdens/sheet-feature.ts";
import { combatFeature } from "./apps/combat/sheet-feature.ts";
import { creationFeature } from "./apps/creation/sheet-feature.ts";
import { exchangeFeature } from "./apps/exchange/sheet-feature.ts";
import { growthFeature } from "./apps/growth/sheet-feature.ts";
import { lightFeature } from "./apps/light/sheet-feature.ts";
import { lootFeature } from "./apps/loot/sheet-feature.ts";
import { movementFeature } from "./apps/movement/sheet-feature.ts";
import { partyFeature } from "./apps/party/sheet-feature.ts";
import { registerApps } from "./apps/register.ts";
import { tradeFeature } from "./apps/trade/sheet-feature.ts";
import { usesFeature } from "./apps/uses/sheet-feature.ts";
import { registerCanvas } from "./canvas/register.ts";
import { registerCommands } from "./commands/register.ts";
import { shippedRulesets } from "./data/config.ts";
import { registerData } from "./data/register.ts";
import { withNullOptions } from "./documents/null-options.ts";
import { registerDocuments } from "./documents/register.ts";
import { registerItemPiles } from "./integrations/item-piles.ts";
import { offerContract } from "./integrations/quench.ts";
import * as exchange from "./exchange/index.ts";
import * as rules from "./rules/index.ts";

import.meta.glob("../styles/*.css", { eager: true });

// Set at once, since some modules have their `init` before the system has.
CONFIG.PACKPACE = {
  rulesets: shippedRulesets(),
  sheetFeatures: [
    lightFeature,
    combatFeature,
    usesFeature,
    movementFeature,
    partyFeature,
    exchangeFeature,
    lootFeature,
    burdenFeature,
    tradeFeature,
    creationFeature,
    growthFeature,
  ],
};

Hooks.once("init", () => {
  registerData();
  // Some commands add to the document classes.
  registerDocuments();
  registerCommands();
  registerItemPiles();
  offerContract();
  registerApps();
  registerCanvas();
  Object.assign(game.system, { api: { ...rules, ...exchange, ...withNullOptions({ ...WORLD_API }) } });
});
