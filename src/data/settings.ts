import { SYSTEM_ID, textKey } from "../id.ts";
import type { Formulas } from "../rules/combat/formulas.ts";
import { getOrAdd } from "../rules/get-or-add.ts";
import type { Trip } from "../rules/journey/trip.ts";
import type { Denomination } from "../rules/money.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";

export type DisplayUnit = "lb" | "kg";

/** The GM's exceptions to who is in the party, as actor ids. */
export interface Roster {
  added: string[];
  removed: string[];
}

/** By the id of each of the party's actors: what it owned when treasure was last counted, and what it had started with. */
export type TreasureCount = Record<string, { worth: number; start: number }>;

interface Setting {
  scope: "world" | "user" | "client";
  default: unknown;
  /** It is in Foundry's list of settings, which takes a name and a hint in the language file. */
  config?: true;
  choices?: Record<string, string>;
  /** A hook to call between the `onSetting` listeners and `settingChanged`, which draws every window again. */
  hook?: "rulesChanged" | "partyChanged";
}

/** Filled in once every module has had its `init`, in which it may offer a ruleset. */
export const RULESET_LABELS: Record<string, string> = {};

const UNITS = { lb: textKey("Settings.massUnit.lb"), kg: textKey("Settings.massUnit.kg") };
const LIMITS = {
  enforce: textKey("Settings.movementLimit.enforce"),
  warn: textKey("Settings.movementLimit.warn"),
  off: textKey("Settings.movementLimit.off"),
};

const SETTINGS = {
  /** A key of `CONFIG.PACKPACE.rulesets`, or `house` for the house rules. */
  ruleset: {
    scope: "world",
    default: "combined",
    config: true,
    choices: RULESET_LABELS,
    hook: "rulesChanged",
  },
  houseRules: { scope: "world", default: {} as object, hook: "rulesChanged" },
  massUnit: {
    scope: "world",
    default: "lb" as DisplayUnit,
    config: true,
    choices: UNITS,
    hook: "rulesChanged",
  },
  formulas: { scope: "world", default: {} as Partial<Formulas> },
  party: { scope: "world", default: {} as Partial<Roster>, hook: "partyChanged" },
  trip: { scope: "world", default: {} as Partial<Trip> },
  whereabouts: { scope: "world", default: {} as { inTown?: boolean } },
  poolName: { scope: "world", default: "", config: true, hook: "rulesChanged" },
  /** The UUID of the roll table that encounters are drawn from. While it is blank, none are checked for. */
  encounterTable: { scope: "world", default: "" },
  treasureCount: { scope: "world", default: {} as TreasureCount },
  denominations: { scope: "world", default: {} as { list?: Denomination[] } },
  /** Foundry's own Skip Defeated is off in a new world, and a system cannot give it another default. */
  skipFallen: { scope: "world", default: true, config: true },
  /** Whether this player wants a hit on one of their figures applied without a click. */
  applyOwnDamage: { scope: "user", default: false, config: true },
  movementLimit: { scope: "world", default: "enforce" as keyof typeof LIMITS, config: true, choices: LIMITS },
  showReach: { scope: "client", default: true, config: true },
  allScales: { scope: "client", default: false },
  welcomed: { scope: "world", default: false },
  /** 0 marks a world that has never been opened. */
  format: { scope: "world", default: 0 },
} satisfies Record<string, Setting>;

type Key = keyof typeof SETTINGS;
type Values = { [Name in Key]: (typeof SETTINGS)[Name]["default"] };
type Listed = { [Name in Key]: (typeof SETTINGS)[Name] extends { config: true } ? Name : never }[Key];
type ByWholeKey = { [Name in Key as `pack-and-pace.${Name}`]: Values[Name] };

declare module "fvtt-types/configuration" {
  interface SettingConfig extends ByWholeKey {}
}

const listeners = new Map<string, (() => void)[]>();

export function onSetting(key: Key, listener: () => void): void {
  getOrAdd(listeners, key, []).push(listener);
}

export function setting<Name extends Key>(key: Name): Values[Name] {
  return game.settings.get(SYSTEM_ID, key as Key) as Values[Name];
}

/** A call can fail after its write was made, and succeed though a module vetoed it, so what is stored decides. */
export async function saveSetting<Name extends Key>(key: Name, value: Values[Name]): Promise<Outcome> {
  const cause = await game.settings.set(SYSTEM_ID, key as Key, value).then(
    () => game.i18n.localize(textKey("Settings.vetoed")),
    (error: Error) => error.message,
  );
  const isStored = JSON.stringify(setting(key)) === JSON.stringify(value);
  return isStored ? { ok: true } : { ...refuse("settingNotSaved"), cause };
}

/** Foundry parses a setting on every read, and a sheet asks once for each mass that it shows. */
let unit: DisplayUnit | undefined;

export function massUnit(): DisplayUnit {
  return (unit ??= setting("massUnit"));
}

/** What the table calls the second pool. */
export function poolName(): string {
  return setting("poolName").trim() || game.i18n.localize(textKey("Activation.pool"));
}

export function roster(): Roster {
  return { added: [], removed: [], ...setting("party") };
}

export function showsAllScales(): boolean {
  return setting("allScales");
}

export async function toggleAllScales(): Promise<void> {
  await game.settings.set(SYSTEM_ID, "allScales", !showsAllScales());
}

export function registerSettings(): void {
  onSetting("massUnit", () => (unit = undefined));
  for (const [key, { hook, config = false, ...options }] of Object.entries<Setting>(SETTINGS)) {
    const textOf = (part: "name" | "hint"): string => textKey(`Settings.${key as Listed}.${part}`);
    const data: object = {
      ...options,
      ...(config && { name: textOf("name"), hint: textOf("hint") }),
      config,
      type: Object(options.default).constructor,
      onChange: (): void => {
        for (const listener of listeners.get(key) ?? []) listener();
        if (hook) Hooks.callAll(`packAndPace.${hook}`);
        Hooks.callAll("packAndPace.settingChanged", key);
      },
    };
    game.settings.register(SYSTEM_ID, key as Key, data);
  }
}
