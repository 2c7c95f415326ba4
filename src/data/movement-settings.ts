import { SYSTEM_ID, textKey } from "../id.ts";

export type MovementLimit = "enforce" | "warn" | "off";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.movementLimit": MovementLimit;
    "pack-and-pace.showReach": boolean;
    "pack-and-pace.allScales": boolean;
  }
}

export function movementLimit(): MovementLimit {
  return game.settings.get(SYSTEM_ID, "movementLimit");
}

export function showsReach(): boolean {
  return game.settings.get(SYSTEM_ID, "showReach");
}

export function showsAllScales(): boolean {
  return game.settings.get(SYSTEM_ID, "allScales");
}

export function registerScalesSetting(onChange: () => void): void {
  game.settings.register(SYSTEM_ID, "allScales", {
    scope: "client",
    config: false,
    type: Boolean,
    default: false,
    onChange,
  });
}

export async function toggleAllScales(): Promise<void> {
  await game.settings.set(SYSTEM_ID, "allScales", !showsAllScales());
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
