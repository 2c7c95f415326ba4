// The names of Foundry 14 that the system uses. The published types describe only Foundry 13.

declare global {
  namespace Foundry14 {
    interface ChatMessageClass {
      applyMode(data: object, mode: string): object;
    }
  }
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "core.messageMode": string;
  }
}

/** Part of an effect's data: it shows on a token even though it has no duration. */
export const ALWAYS_SHOWN: object = { showIcon: 2 };

/** Part of an effect's data: it adds to a number. */
export function addingTo(key: string, value: number): object {
  return { system: { changes: [{ key, type: "add", value, phase: "initial" }] } };
}
