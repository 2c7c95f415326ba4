import { SYSTEM_ID, textKey } from "../id.ts";

export type MovementLimit = "enforce" | "warn" | "off";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.movementLimit": MovementLimit;
    "pack-and-pace.showReach": boolean;
  }
}

export function movementLimit(): MovementLimit {
  return game.settings.get(SYSTEM_ID, "movementLimit");
}

export function showsReach(): boolean {
  return game.settings.get(SYSTEM_ID, "showReach");
}

export function registerMovementSettings(onReachChange: () => void): void {
  game.settings.register(SYSTEM_ID, "movementLimit", {
    name: textKey("Settings.movementLimit.name"),
    hint: textKey("Settings.movementLimit.hint"),
    scope: "world",
    config: true,
    type: String,
    choices: {
      enforce: textKey("Settings.movementLimit.enforce"),
      warn: textKey("Settings.movementLimit.warn"),
      off: textKey("Settings.movementLimit.off"),
    },
    default: "enforce",
  });
  game.settings.register(SYSTEM_ID, "showReach", {
    name: textKey("Settings.showReach.name"),
    hint: textKey("Settings.showReach.hint"),
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange: onReachChange,
  });
}
