import { activeRuleset } from "./data/ruleset-setting.ts";
import { changeInventory, previewInventory } from "./documents/inventory/change.ts";
import * as exchange from "./exchange/index.ts";
import * as rules from "./rules/index.ts";

/** Adds names to `game.system.api`. */
export function publish(names: object): void {
  const system = game.system as { api?: object };
  system.api = { ...system.api, ...names };
}

export function registerApi(): void {
  publish({ ...rules, ...exchange, activeRuleset, changeInventory, previewInventory });
}
