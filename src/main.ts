// From the innermost layer outward. The bundle keeps this order, and like code side by side compresses better.
import * as exchange from "./exchange/index.ts";
import * as rules from "./rules/index.ts";
import { registerData } from "./data/register.ts";
import { registerDocuments } from "./documents/register.ts";
import { registerApps } from "./apps/register.ts";
import { registerCanvas } from "./canvas/register.ts";
import { WORLD_API } from "./api.ts";
import { offerContract } from "./integrations/quench.ts";

import.meta.glob("../styles/*.css", { eager: true });

Hooks.once("init", () => {
  registerData();
  registerDocuments();
  registerApps();
  registerCanvas();
  offerContract();
  Object.assign(game.system, { api: { ...rules, ...exchange, ...WORLD_API } });
});
