import { SYSTEM_ID, textKey } from "../id.ts";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.skipFallen": boolean;
    "pack-and-pace.applyOwnDamage": boolean;
  }
}

/** Foundry's own Skip Defeated is off in a new world, and a system cannot give it another default. */
export function skipsFallen(): boolean {
  return game.settings.get(SYSTEM_ID, "skipFallen");
}

/** Whether this player wants a hit on one of their figures applied without a click. */
export function appliesOwnDamage(): boolean {
  return game.settings.get(SYSTEM_ID, "applyOwnDamage");
}

export function registerCombatSettings(): void {
  game.settings.register(SYSTEM_ID, "skipFallen", {
    name: textKey("Settings.skipFallen.name"),
    hint: textKey("Settings.skipFallen.hint"),
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register(SYSTEM_ID, "applyOwnDamage", {
    name: textKey("Settings.applyOwnDamage.name"),
    hint: textKey("Settings.applyOwnDamage.hint"),
    scope: "user",
    config: true,
    type: Boolean,
    default: false,
  });
}
