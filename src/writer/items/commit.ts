import { dataOf } from "../../data/adapter.ts";
import { findActor } from "../../queries/actors.ts";
import type { ItemSystem } from "../../rules/figure/item.ts";
import { stockKey } from "../../rules/inventory/stock.ts";
import type { Creation, Update } from "../../rules/inventory/writes.ts";

// The three requests that change an actor's items. Each resolves with whether its write was made, and never throws.

/** Marks a request as one of a plan's, with the number of items that must all go through, or none. */
export interface PlannedOptions {
  packAndPaceCount?: number;
  /** The gesture that has happened once this request has. */
  packAndPaceDecides?: string;
}

/** Whether a hook's options are those of a write that only prepares a change or tidies up, which nothing shows. */
export function isBookkeeping(options: unknown): boolean {
  const { render, packAndPaceCount } = (options ?? {}) as PlannedOptions & { render?: boolean };
  return render === false && packAndPaceCount !== undefined;
}

export function creationData({ _id, sort, template, system }: Creation): Item.CreateData {
  const { signature: _signature, ...data } = dataOf(template);
  return { ...data, _id, sort, folder: null, system: { ...data.system, ...system } } as Item.CreateData;
}

/** Foundry may resolve a write that it dropped, and reject one that it made. Only the documents tell. */
async function attempt(
  key: string,
  write: (actor: Actor.Implementation) => Promise<unknown>,
  isDone: (actor: Actor.Implementation) => boolean,
): Promise<boolean> {
  const before = findActor(key);
  if (!before) return false;
  await write(before).catch((error: unknown) => console.warn(error));
  const after = findActor(key);
  return !!after && isDone(after);
}

export function createItems(key: string, data: Item.CreateData[], options: object = {}): Promise<boolean> {
  const operation = { ...options, keepId: true, packAndPaceCount: data.length };
  const ids = data.map(({ _id }) => _id as string);
  return attempt(
    key,
    (actor) => actor.createEmbeddedDocuments("Item", data, operation),
    (actor) => ids.every((id) => actor.items.has(id)),
  );
}

function isApplied(actor: Actor.Implementation, { _id, sort, system }: Update): boolean {
  const stored = actor.items.get(_id)?._source;
  const values: Partial<ItemSystem> = (stored?.system as Partial<ItemSystem> | undefined) ?? {};
  const same = ([key, value]: [string, unknown]): boolean =>
    typeof value === "object" || values[key as keyof ItemSystem] === value;
  const hasStock = stockKey({ ...values, ...system }) === stockKey(values);
  return !!stored && hasStock && (sort ?? stored.sort) === stored.sort && Object.entries(system).every(same);
}

export function updateItems(
  key: string,
  updates: readonly (Update & { flags?: object })[],
  options: object = {},
): Promise<boolean> {
  const operation = { ...options, diff: false, packAndPaceCount: updates.length };
  return attempt(
    key,
    (actor) =>
      actor.updateEmbeddedDocuments("Item", foundry.utils.deepClone(updates) as Item.UpdateData[], operation),
    (actor) => updates.every((each) => isApplied(actor, each)),
  );
}

/** Items that are gone already count as deleted. */
export async function deleteItems(
  key: string,
  ids: readonly string[],
  options: object = {},
): Promise<boolean> {
  const present = ids.filter((id) => findActor(key)?.items.has(id));
  const operation = { render: true, ...options, packAndPaceCount: present.length };
  return (
    present.length === 0 ||
    attempt(
      key,
      (actor) => actor.deleteEmbeddedDocuments("Item", [...present], operation),
      (actor) => !present.some((id) => actor.items.has(id)),
    )
  );
}
