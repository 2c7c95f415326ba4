import type { Entry } from "../../rules/inventory/inventory.ts";
import { sortOf } from "../../rules/inventory/order.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { feltMass } from "./rows.ts";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Works out each entry's key once, and not at each comparison. Equal entries keep their order. */
function rising(entries: readonly Entry[], keyOf: (entry: Entry) => number): Entry[] {
  const keyed = entries.map((entry) => ({ entry, key: keyOf(entry) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ entry }) => entry);
}

/** A collator is slow, and is asked least about a list that is nearly in order. So a rough, quick sort comes first. */
function byName(entries: readonly Entry[]): Entry[] {
  const keyed = entries.map((entry, index) => {
    const name = entry.item.name ?? "";
    return {
      entry,
      index,
      name,
      rough: name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(9, "0")),
    };
  });
  return keyed
    .sort((a, b) => (a.rough < b.rough ? -1 : a.rough > b.rough ? 1 : 0))
    .sort((a, b) => collator.compare(a.name, b.name) || a.index - b.index)
    .map(({ entry }) => entry);
}

export const ORDERS = {
  manual: (entries: readonly Entry[]): Entry[] => rising(entries, sortOf),
  name: byName,
  mass: (entries: readonly Entry[]): Entry[] => rising(entries, (entry) => -feltMass(entry)),
  value: (entries: readonly Entry[]): Entry[] => rising(entries, ({ item }) => -worthOfItems([item])),
} as const;
