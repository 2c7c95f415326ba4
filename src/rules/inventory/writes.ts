import { anyField, type FigureItem, ITEM_DEFAULTS, type ItemSystem, quantityOf } from "../figure/item.ts";
import type { Draft, Edit } from "./draft.ts";
import type { Plan } from "./operations.ts";
import { changesStock, STOCK_FIELDS } from "./stock.ts";

export interface Creation {
  _id: string;
  sort: number;
  /** The item whose data is copied. */
  template: FigureItem;
  system: Partial<ItemSystem>;
}

export interface Update {
  _id: string;
  sort?: number;
  system: Partial<ItemSystem>;
}

/** What a plan changes on one holder. */
export interface Writes {
  key: string;
  creates: Creation[];
  updates: Update[];
  deletes: string[];
  /** The values that the updates replace, and the stock of each stack that is deleted. */
  before: Update[];
}

type Key = keyof ItemSystem;

/** The quantity, and the other fields of the stock that one of the items makes use of. */
function stockFieldsOf(...items: FigureItem[]): Key[] {
  return STOCK_FIELDS.filter(
    (key) => key === "quantity" || items.some((item) => anyField(item, key) !== ITEM_DEFAULTS[key]),
  );
}

function valuesIn(item: FigureItem, keys: readonly Key[]): Partial<ItemSystem> {
  return Object.fromEntries(keys.map((key) => [key, anyField(item, key)]));
}

/** An edit's update, and the update that takes it back. Empty if the edit comes to nothing. */
function updatesOf({ entry, template, changes }: Edit): [Update, Update] | [] {
  const keys = (Object.keys(changes) as Key[]).filter(
    (key) => JSON.stringify(changes[key]) !== JSON.stringify(anyField(template, key)),
  );
  const isSorted = entry.item.sort !== template.sort;
  if (!isSorted && keys.length === 0) return [];
  if (changesStock(valuesIn(template, keys))) keys.push(...stockFieldsOf(template, entry.item));
  const valuesOf = (item: FigureItem): Update => ({
    _id: entry.id,
    ...(isSorted && { sort: item.sort }),
    system: valuesIn(item, keys),
  });
  return [valuesOf(entry.item), valuesOf(template)];
}

function writesOf(draft: Draft): Writes {
  const writes: Writes = { key: draft.holder.key, creates: [], updates: [], deletes: [], before: [] };
  for (const edit of draft.edits.values()) {
    const { entry, template, changes, isNew } = edit;
    const isKept = !!draft.anyEntry(entry.id);
    if (isKept && isNew) {
      const system = { ...changes, quantity: quantityOf(entry.item) };
      writes.creates.push({ _id: entry.id, sort: entry.item.sort ?? 0, template, system });
    } else if (isKept) {
      const [update, before] = updatesOf(edit);
      if (!update || !before) continue;
      writes.updates.push(update);
      writes.before.push(before);
    } else if (!isNew) {
      writes.deletes.push(entry.id);
      writes.before.push({ _id: entry.id, system: valuesIn(template, stockFieldsOf(template)) });
    }
  }
  return writes;
}

/** The writes that carry a plan out, for each holder that changes. */
export function stageWrites({ drafts }: Pick<Plan, "drafts">): Writes[] {
  return [...drafts.values()]
    .map(writesOf)
    .filter(({ creates, before }) => creates.length + before.length > 0);
}

/** The stacks that the writes change, and the containers that they put something into. */
export function idsIn({ creates, updates, deletes }: Writes): string[] {
  return [
    ...deletes,
    ...[...creates, ...updates].flatMap(({ _id, system }) => [_id, system.containerId ?? _id]),
  ];
}
