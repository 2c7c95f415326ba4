import { WORLD_API } from "./api.ts";
import { registerApps } from "./apps/register.ts";
import { registerCanvas } from "./canvas/register.ts";
import { registerCommands } from "./commands/register.ts";
import { registerData } from "./data/register.ts";
import { registerDocuments } from "./documents/register.ts";
import * as exchange from "./exchange/index.ts";
import { registerItemPiles } from "./integrations/item-piles.ts";
import { offerContract } from "./integrations/quench.ts";
import { registerFormat } from "./migrations/format.ts";
import * as rules from "./rules/index.ts";

import.meta.glob("../styles/*.css", { eager: true });

Hooks.once("init", () => {
  registerData();
  registerFormat();
  registerCommands();
  registerItemPiles();
  offerContract();
  registerDocuments();
  registerApps();
  registerCanvas();
  Object.assign(game.system, { api: { ...rules, ...exchange, ...WORLD_API } });
});
