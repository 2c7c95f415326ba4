import { SYSTEM_ID, textKey } from "../id.ts";

export type DisplayUnit = "lb" | "kg";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.massUnit": DisplayUnit;
  }
  namespace Hooks {
    interface HookConfig {
      /** A setting that figures or their display depend on has changed. */
      "packAndPace.rulesChanged": () => void;
    }
  }
}

/** Foundry parses a setting on every read, and a sheet asks once for each mass that it shows. */
let unit: DisplayUnit | undefined;

export function massUnit(): DisplayUnit {
  return (unit ??= game.settings.get(SYSTEM_ID, "massUnit"));
}

export function registerUnitSetting(): void {
  game.settings.register(SYSTEM_ID, "massUnit", {
    name: textKey("Settings.massUnit.name"),
    hint: textKey("Settings.massUnit.hint"),
    scope: "world",
    config: true,
    type: String,
    choices: { lb: textKey("Settings.massUnit.lb"), kg: textKey("Settings.massUnit.kg") },
    default: "lb",
    onChange: () => {
      unit = undefined;
      Hooks.callAll("packAndPace.rulesChanged");
    },
  });
}
