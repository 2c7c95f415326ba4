import { SYSTEM_ID } from "../id.ts";

/** The GM's exceptions to who is in the party, as actor ids. */
export interface Roster {
  added: string[];
  removed: string[];
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.party": Partial<Roster>;
  }
  namespace Hooks {
    interface HookConfig {
      /** The GM has chosen other members for the party. */
      "packAndPace.partyChanged": () => void;
    }
  }
}

export function registerPartySetting(): void {
  game.settings.register(SYSTEM_ID, "party", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: () => Hooks.callAll("packAndPace.partyChanged"),
  });
}

export function roster(): Roster {
  return { added: [], removed: [], ...game.settings.get(SYSTEM_ID, "party") };
}

export async function saveRoster(value: Roster): Promise<void> {
  await game.settings.set(SYSTEM_ID, "party", value);
}
