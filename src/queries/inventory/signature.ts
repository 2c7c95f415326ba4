import type { ItemData, ItemExtras } from "../../data/adapter.ts";
import { SYSTEM_ID } from "../../id.ts";

/** Sorts keys, and leaves out empty objects, such as the flags that Item Piles writes on all that it handles. */
function essenceOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(essenceOf);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value)
    .map(([key, inner]): [string, unknown] => [key, essenceOf(inner)])
    .filter(([, inner]) => inner !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The fields that Foundry stamps on an effect as its item lands on an actor. */
function stampsAs(value: 0 | undefined): object {
  return { start: value, _id: value, _stats: value, origin: value, sort: value };
}

/** What sets an item apart beyond its name and `system`, less the bookkeeping that differs between equal copies. */
export function signatureOf({ img, effects = [], flags = {} }: ItemExtras): string {
  // A shortcut: most items have no effects or flags, and a plan may ask this of thousands.
  if (effects.length === 0 && Object.keys(flags).length === 0) return JSON.stringify([img, [], null]);
  const essentials = effects.map((effect) => ({ ...effect, ...stampsAs(0) }));
  const own = (flags as Record<string, object | undefined>)[SYSTEM_ID];
  const unstamped = { ...flags, [SYSTEM_ID]: { ...own, migratedTo: undefined } };
  return JSON.stringify(essenceOf([img, essentials, unstamped]));
}

/** The data of the effects in a signature. A plan keeps only that of an item, and not the item's document. */
export function effectsIn(signature: string | undefined): object[] {
  const [, effects = []] = JSON.parse(signature ?? "[]") as [unknown?, object[]?];
  return effects.map((effect) => ({ ...effect, ...stampsAs(undefined) }));
}

export function withSignature(data: ItemData): ItemData {
  return { ...data, signature: signatureOf(data) };
}
