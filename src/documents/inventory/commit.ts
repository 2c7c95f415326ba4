import type { ItemSystem } from "../../rules/figure/item.ts";
import type { Creation, Update, Writes } from "../../rules/inventory/writes.ts";
import { findActor } from "../find.ts";
import { dataOf } from "./item-data.ts";

/** Marks a request as one of a plan's, with the number of items that must all go through, or none. */
export interface PlannedOptions {
  packAndPaceCount?: number;
}

export function creationData({ _id, sort, template, system }: Creation): Item.CreateData {
  const { likeness: _likeness, ...data } = dataOf(template);
  return { ...data, _id, sort, folder: null, system: { ...data.system, ...system } } as Item.CreateData;
}

/** Foundry may resolve a write that it dropped, and reject one that it made. Only the documents tell. */
async function attempt(
  key: string,
  write: (actor: Actor.Implementation) => Promise<unknown>,
  done: (actor: Actor.Implementation) => boolean,
): Promise<boolean> {
  const before = findActor(key);
  if (!before) return false;
  await write(before).catch((error: unknown) => console.warn(error));
  const after = findActor(key);
  return !!after && done(after);
}

function create({ key, creates }: Writes): Promise<boolean> {
  const options = { keepId: true, packAndPaceCount: creates.length };
  return attempt(
    key,
    (actor) => actor.createEmbeddedDocuments("Item", creates.map(creationData), options),
    (actor) => creates.every(({ _id }) => actor.items.has(_id)),
  );
}

function isApplied(actor: Actor.Implementation, { _id, sort, system }: Update): boolean {
  const stored = actor.items.get(_id)?._source;
  const values: Partial<ItemSystem> = (stored?.system as Partial<ItemSystem> | undefined) ?? {};
  const same = ([key, value]: [string, unknown]): boolean =>
    typeof value === "object" || values[key as keyof ItemSystem] === value;
  return !!stored && (sort ?? stored.sort) === stored.sort && Object.entries(system).every(same);
}

function update({ key, updates }: Writes): Promise<boolean> {
  const options = { diff: false, packAndPaceCount: updates.length };
  return attempt(
    key,
    (actor) =>
      actor.updateEmbeddedDocuments("Item", foundry.utils.deepClone(updates) as Item.UpdateData[], options),
    (actor) => updates.every((each) => isApplied(actor, each)),
  );
}

async function remove(key: string, ids: readonly string[]): Promise<boolean> {
  const present = ids.filter((id) => findActor(key)?.items.has(id));
  const options = { render: true, packAndPaceCount: present.length };
  return (
    present.length === 0 ||
    attempt(
      key,
      (actor) => actor.deleteEmbeddedDocuments("Item", [...present], options),
      (actor) => !present.some((id) => actor.items.has(id)),
    )
  );
}

/** After the update only empty stacks are left to delete, so a failure there costs nothing but tidiness. */
async function change(writes: Writes): Promise<boolean> {
  const { key, updates, deletes } = writes;
  if (updates.length === 0) return remove(key, deletes);
  if (!(await update(writes))) return false;
  if (!(await remove(key, deletes))) await remove(key, deletes);
  return true;
}

/** Takes back the stacks that were created for a change that did not happen. Arrivals are settled separately. */
async function discard(unfinished: readonly Writes[]): Promise<false> {
  for (const { key, creates } of unfinished) {
    await remove(
      key,
      creates.filter(({ system }) => !system.arrival).map(({ _id }) => _id),
    );
  }
  return false;
}

/** Makes staged writes: first every creation, then each holder's change. Stops at the first that fails. */
export async function commit(staged: readonly Writes[]): Promise<boolean> {
  for (const writes of staged)
    if (writes.creates.length > 0 && !(await create(writes))) return discard(staged);
  for (const [index, writes] of staged.entries())
    if (!(await change(writes))) return discard(staged.slice(index));
  return true;
}
