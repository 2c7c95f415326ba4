import { t } from "../../i18n.ts";
import { fieldsWith, initialValues } from "../../rules/figure/item-fields.ts";
import type { ItemSystem } from "../../rules/figure/item.ts";

// An unidentified item is stored as the plain thing that it seems, and what it really is lies in fields of its own.
// So whatever shows its name, worth or description, be it ours, Foundry's or a module's, has nothing to hide.

const NO_TRUTH = initialValues(["trueName", "trueValue", "trueDescription"]);

/** The fields that only the GM reads, as they are on an item without secrets. */
export const NO_SECRETS = { gmNotes: "", ...NO_TRUTH };

/** The fields that only the GM changes. */
export const SECRET_FIELDS: readonly string[] = ["unidentified", ...Object.keys(NO_SECRETS)];

/** What anyone can tell of an unidentified item by handling it. */
export const EVIDENT_FIELDS: ReadonlySet<string> = new Set(["description", ...fieldsWith("evident")]);

type Secrets = ItemSystem & { description: string };

/** An item's stored data, or an update of it. */
export interface WithSecrets {
  name?: string;
  type?: string;
  system?: Partial<Secrets>;
}

/** What makes an item look plain, and keeps what it is. */
function disguiseOf({ name, type, system }: WithSecrets): WithSecrets {
  return {
    name: t("Secrets.plainName", { type: game.i18n.localize(`TYPES.Item.${type}`).toLowerCase() }),
    system: {
      trueName: name,
      trueValue: system?.value,
      trueDescription: system?.description,
      value: 0,
      description: "",
    },
  };
}

/** New data that only says `unidentified` still has its true name in plain view. This hides it, before it is stored. */
export function disguiseNewItem(item: Item.Implementation): void {
  const stored = item._source as WithSecrets;
  if (stored.system?.unidentified && !stored.system.trueName)
    item.updateSource(disguiseOf(stored) as Item.UpdateData);
}

function truthOf({ name, system }: WithSecrets): WithSecrets {
  return {
    name: system?.trueName || name,
    system: { ...NO_TRUTH, value: system?.trueValue, description: system?.trueDescription },
  };
}

/**
 * Completes an update that turns `unidentified` on or off. A name, worth or description that the update changes too
 * is kept, so a macro can give the plain name in the same call. One that has `trueName` is whole data, as from a file.
 */
export function swapIdentity(stored: WithSecrets, changes: WithSecrets): void {
  const { system } = changes;
  const turnsTo = system?.unidentified;
  if (!system || turnsTo === undefined || turnsTo === stored.system?.unidentified) return;
  if (system.trueName !== undefined && system.trueName !== stored.system?.trueName) return;
  const swapped = turnsTo ? disguiseOf(stored) : truthOf(stored);
  if ((changes.name ?? stored.name) === stored.name) changes.name = swapped.name;
  for (const key of Object.keys(swapped.system ?? {}) as (keyof Secrets)[])
    if (!editsField(stored, changes, key)) Object.assign(system, { [key]: swapped.system?.[key] });
}

function editsField(stored: WithSecrets, { system }: WithSecrets, key: keyof Secrets): boolean {
  return system?.[key] !== undefined && system[key] !== stored.system?.[key];
}

/** A field that is missing afterwards has been blanked. */
export function editsSecrets(before: Partial<Secrets>, after: Partial<Secrets>): boolean {
  return (SECRET_FIELDS as (keyof Secrets)[]).some((key) => (before[key] || "") !== (after[key] || ""));
}
