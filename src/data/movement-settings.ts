import { SYSTEM_ID } from "../id.ts";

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
  const limit = "PACKPACE.Settings.movementLimit";
  game.settings.register(SYSTEM_ID, "movementLimit", {
    name: `${limit}.name`,
    hint: `${limit}.hint`,
    scope: "world",
    config: true,
    type: String,
    choices: { enforce: `${limit}.enforce`, warn: `${limit}.warn`, off: `${limit}.off` },
    default: "enforce",
  });
  game.settings.register(SYSTEM_ID, "showReach", {
    name: "PACKPACE.Settings.showReach.name",
    hint: "PACKPACE.Settings.showReach.hint",
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange: onReachChange,
  });
}
