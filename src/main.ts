import { API } from "./api.ts";
import { registerApps } from "./apps/register.ts";
import { registerCanvas } from "./canvas/register.ts";
import { offerContract } from "./contract.ts";
import { registerData } from "./data/register.ts";
import { registerDocuments } from "./documents/register.ts";

import.meta.glob("../styles/*.css", { eager: true });

Hooks.once("init", () => {
  registerData();
  registerDocuments();
  registerApps();
  registerCanvas();
  offerContract();
  Object.assign(game.system, { api: API });
});
