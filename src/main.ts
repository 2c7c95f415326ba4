import { registerApi } from "./api.ts";
import { registerApps } from "./apps/register.ts";
import { registerModels } from "./data/models.ts";
import { registerRulesetSetting } from "./data/ruleset-setting.ts";
import { registerUnitSetting } from "./data/unit-setting.ts";
import { registerDocuments } from "./documents/register.ts";
import { registerContent } from "./features/content.ts";
import { registerFight } from "./features/fight.ts";
import { registerMovement } from "./features/movement.ts";
import { registerParty } from "./features/party.ts";

import.meta.glob("../styles/*.css", { eager: true });

Hooks.once("init", () => {
  registerRulesetSetting();
  registerUnitSetting();
  registerModels();
  registerDocuments();
  registerApps();
  registerApi();
  registerFight();
  registerMovement();
  registerContent();
  registerParty();
});
