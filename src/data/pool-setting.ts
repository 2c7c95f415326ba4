import { SYSTEM_ID, textKey } from "../id.ts";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.poolName": string;
  }
}

/** What the table calls the second pool. */
export function poolName(): string {
  return game.settings.get(SYSTEM_ID, "poolName").trim() || game.i18n.localize(textKey("Activation.pool"));
}

export function registerPoolSetting(): void {
  game.settings.register(SYSTEM_ID, "poolName", {
    name: textKey("Settings.poolName.name"),
    hint: textKey("Settings.poolName.hint"),
    scope: "world",
    config: true,
    type: String,
    default: "",
    onChange: () => void Hooks.callAll("packAndPace.rulesChanged"),
  });
}
