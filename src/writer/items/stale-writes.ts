import { asItemChanges } from "../../data/adapter.ts";
import { findActor } from "../../queries/actors.ts";
import { storedIn } from "../../queries/inventory/pending-changes.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { type Stock, stockIn, stockKey } from "../../rules/inventory/stock.ts";
import { expectedStock, type Writes } from "../../rules/inventory/writes.ts";
import { createItems, creationData, deleteItems, type PlannedOptions, updateItems } from "./commit.ts";

// A change of one write needs no record, since it happens whole or not at all. But it can land after somebody else has
// changed the same stack, as when its tab closes while it is on its way. So it names the stock that it expects.
// Every tab sees the same writes in the same order, and so they all agree on which ones were stale. The writer then
// puts back what those overwrote.

interface Expecting {
  packAndPaceExpects?: { id: string; stock: Record<string, string> };
}

/** By actor and item: the stack as it was before a stale write. */
const overwritten = new Map<string, Map<string, Item.CreateData>>();
/** This tab's write that is on its way, and whether it turned out stale. */
const sent = new Map<string, boolean>();
let lastStaleId: string | undefined;

function stockOf(data: object): Stock | undefined {
  const { system } = asItemChanges(data);
  return system && stockIn(system);
}

function expecting(stock: Record<string, string>): Required<Expecting> {
  return { packAndPaceExpects: { id: foundry.utils.randomID(), stock } };
}

/**
 * Call it in every tab just before Foundry applies a write that sets the stock of these stacks or deletes them.
 * `isHeld` tells which stacks a change of several writes is at work on. Returns whether the write is stale.
 */
export function noteWrite(
  actor: Actor.Implementation,
  ids: readonly string[],
  { packAndPaceExpects: expects }: Expecting,
  isHeld: (id: string) => boolean,
): boolean {
  const known = overwritten.get(actor.uuid);
  const isAsExpected = ([id, stock]: [string, string]): boolean =>
    !isHeld(id) &&
    [storedIn(actor.items.get(id)), stockOf(known?.get(id) ?? {})].map(stockKey).includes(stock);
  if (!expects || Object.entries(expects.stock).every(isAsExpected)) {
    for (const id of ids) known?.delete(id);
    return false;
  }
  const stacks = getOrAdd(overwritten, actor.uuid, new Map());
  for (const id of ids) if (!stacks.has(id)) stacks.set(id, actor.items.get(id)?.toObject() ?? {});
  lastStaleId = expects.id;
  if (sent.has(expects.id)) sent.set(expects.id, true);
  return true;
}

/** For the hooks of a write that has just been applied. */
export function wasStale(options: object): boolean {
  const { packAndPaceExpects: expects }: Expecting = options;
  return !!expects && expects.id === lastStaleId;
}

/** The stacks that do not hold what they should. */
export function wrongStacks(key: string): [id: string, right: Item.CreateData][] {
  const items = findActor(key)?.items;
  if (!items) return [];
  return [...(overwritten.get(key) ?? [])].filter(
    ([id, right]) => stockKey(storedIn(items.get(id))) !== stockKey(stockOf(right)),
  );
}

export function hasWrongStacks(key: string): boolean {
  return wrongStacks(key).length > 0;
}

/** Puts back what stale writes overwrote. */
export async function repairStacks(key: string): Promise<void> {
  const isThere = (id: string): boolean => !!findActor(key)?.items.has(id);
  const deleted = wrongStacks(key).flatMap(([id, right]) => (isThere(id) ? [] : [right]));
  if (deleted.length > 0) await createItems(key, foundry.utils.deepClone(deleted));
  const updates = wrongStacks(key).flatMap(([_id, right]) =>
    isThere(_id) ? [{ _id, system: stockOf(right) ?? {} }] : [],
  );
  if (updates.length === 0) return;
  const stock = updates.map(({ _id, system }) => [_id, stockKey(system)]);
  await updateItems(key, updates, expecting(Object.fromEntries(stock)));
}

/** `outdated`: the items changed after the plan was made, so nothing was written, and a new plan may succeed. */
export type Written = "done" | "failed" | "outdated";

/** Makes a change that is one request. */
export async function writeAlone(writes: Writes, marks: PlannedOptions): Promise<Written> {
  const { key, creates, updates, deletes } = writes;
  if (creates.length > 0)
    return (await createItems(key, creates.map(creationData), marks)) ? "done" : "failed";
  const options = { ...marks, ...expecting(expectedStock(writes)) };
  const { id } = options.packAndPaceExpects;
  sent.set(id, false);
  const isMade = await (updates.length > 0
    ? updateItems(key, updates, options)
    : deleteItems(key, deletes, options));
  const isOutdated = sent.get(id);
  sent.delete(id);
  if (isOutdated) return "outdated";
  return isMade ? "done" : "failed";
}
