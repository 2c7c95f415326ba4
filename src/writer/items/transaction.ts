import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { findActor, owns } from "../../queries/actors.ts";
import {
  decidingHolder,
  heldIds,
  type PendingChange,
  type PendingFlag,
  recordOnHolder,
  recordsOn,
  type Sequel,
  storedIn,
} from "../../queries/inventory/pending-changes.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { isLoss, stockKey } from "../../rules/inventory/stock.ts";
import {
  countRequests,
  expectedStock,
  idsIn,
  inOneUpdate,
  stockAfter,
  type Writes,
} from "../../rules/inventory/writes.ts";
import { thisTab } from "../socket.ts";
import { createItems, creationData, type PlannedOptions, updateItems } from "./commit.ts";
import { waitForEnd } from "./recovery.ts";
import { settleChange } from "./settle.ts";
import { hasWrongStacks, writeAlone, type Written } from "./stale-writes.ts";

// One Foundry request can only create, update or delete items, on one actor. A larger change is made atomic like this:
//
// 1. Prepare. Each holder gets its new stacks, still empty, and two bookkeeping Items: a record and a permit.
// 2. Apply. Each holder gets one update, which sets all its stock, marks its record and names its permit.
//    The last holder's update decides: with it the change has happened, and without it the others are taken back.
// 3. Tidy up. Any sequel is written (`sequel.ts`). Then the emptied stacks and the bookkeeping are deleted (`settle.ts`).
//
// Foundry refuses an update that names a deleted Item. So whoever deletes a permit knows for certain that the update
// will never land, however late it is, and can then read from the record whether it already has.

function bookkeeping(_id: string, pending: PendingFlag): Item.CreateData {
  // Modules such as Item Piles can filter items only by a fixed value, which `role` gives them.
  const flags = { [SYSTEM_ID]: { pending, role: "bookkeeping" } };
  return { _id, name: t("Transfer.record"), type: "gear", system: { quantity: 0 }, flags } as Item.CreateData;
}

function replacedBy(writes: Writes): PendingChange["replaced"] {
  const after = stockAfter(writes);
  return writes.before.map((old) => ({ ...old, after: after.get(old._id) ?? {} }));
}

/**
 * One of the user's own actors decides, so that they can settle the change themselves if the GM leaves.
 * Among those, prefer a giver, so that nobody lets go of a thing before it has arrived.
 * Holders of one rank are written at once, so that a large party waits no longer than a small one. The last is alone.
 */
function inWaves(staged: readonly Writes[], user: User.Implementation): Writes[][] {
  const rank = (writes: Writes): number => {
    const actor = findActor(writes.key);
    return (
      2 * Number(!!actor && owns(user, actor)) +
      Number(replacedBy(writes).some(({ system, after }) => isLoss(system, after)))
    );
  };
  const ranked = staged.map((writes) => ({ writes, rank: rank(writes) })).sort((a, b) => a.rank - b.rank);
  const waves = new Map<number, Writes[]>();
  for (const each of ranked)
    getOrAdd(waves, each === ranked.at(-1) ? Infinity : each.rank, []).push(each.writes);
  return [...waves.values()];
}

function prepare(writes: Writes, record: PendingChange): Promise<boolean> {
  const { key, creates } = writes;
  const data = [
    ...creates.map(creationData),
    bookkeeping(record.id, record),
    bookkeeping(record.permitId, "permit"),
  ];
  return createItems(key, data, { render: record.applied });
}

function deciding(gestureId: string | undefined): PlannedOptions {
  return gestureId ? { packAndPaceDecides: gestureId } : {};
}

async function apply({ key, updates }: Writes, record: PendingChange): Promise<boolean> {
  const { id, permitId, gestureId } = record;
  const options: PlannedOptions = key === decidingHolder(record) ? deciding(gestureId) : {};
  const mark = { _id: id, system: {}, flags: { [SYSTEM_ID]: { pending: { applied: true } } } };
  await updateItems(key, [...updates, mark, { _id: permitId, sort: 1, system: {} }], options);
  return !!recordOnHolder(key, id)?.applied;
}

/** Whether another change that is not settled has a hold on any of the same stacks. */
function isHeld(writes: Writes, exceptFor?: string): boolean {
  const held = heldIds(findActor(writes.key), exceptFor);
  return hasWrongStacks(writes.key) || (held.size > 0 && idsIn(writes).some((id) => held.has(id)));
}

function isAsPlanned(writes: Writes, { id, permitId }: PendingChange): boolean {
  const items = findActor(writes.key)?.items;
  const isUnchanged = ([itemId, stock]: [string, string]): boolean =>
    stockKey(storedIn(items?.get(itemId))) === stock;
  return (
    !!items?.has(permitId) && !isHeld(writes, id) && Object.entries(expectedStock(writes)).every(isUnchanged)
  );
}

/** Stacks are deleted only after the change has happened, which is too late for a module to forbid it. */
function modulesAllowDeleting({ key, deletes }: Writes): boolean {
  const actor = findActor(key);
  const options = { parent: actor, render: true, modifiedTime: Date.now() };
  return deletes.every((id) => {
    const item = actor?.items.get(id);
    return !item || Hooks.call("preDeleteItem", item, options, game.user.id);
  });
}

async function writeTogether(
  waves: readonly Writes[][],
  { sequel, gestureId }: Pick<PendingChange, "sequel" | "gestureId">,
): Promise<Written> {
  const staged = waves.flat();
  if (!staged.every(modulesAllowDeleting)) return "failed";
  const shared = {
    id: foundry.utils.randomID(),
    permitId: foundry.utils.randomID(),
    holders: staged.map(({ key }) => key),
    userId: game.user.id,
    tabId: thisTab().id,
    ...(gestureId && { gestureId }),
  };
  // A token can be linked or replaced by a copy while the first writes are on their way, so those bring no goods.
  const hasToken = staged.some(({ key }) => findActor(key)?.isToken);
  const parts = staged.map((given, index) => {
    // A holder that only gains new stacks needs no update, unless it is the one that decides.
    const applied = given.before.length === 0 && index < staged.length - 1 && !hasToken;
    const record: PendingChange = {
      ...shared,
      holder: given.key,
      applied,
      created: given.creates.map(({ _id }) => _id),
      emptied: given.deletes,
      replaced: replacedBy(given),
      ...(sequel && index === staged.length - 1 && { sequel }),
    };
    return { writes: applied ? given : inOneUpdate(given), record };
  });

  const run = async (): Promise<Written> => {
    const prepared = await Promise.all(parts.map(({ writes, record }) => prepare(writes, record)));
    if (prepared.includes(false)) return "failed";
    // Of two changes to the same stacks, the one with the higher id backs off. If both did, they could keep colliding.
    for (const other of shared.holders.map(findActor).flatMap(recordsOn))
      if (other.id > shared.id) await waitForEnd(other);
    if (!parts.every(({ writes, record }) => isAsPlanned(writes, record))) return "outdated";
    for (const wave of waves) {
      const due = parts.filter(
        ({ record }) => !record.applied && wave.some(({ key }) => key === record.holder),
      );
      const applied = await Promise.all(due.map(({ writes, record }) => apply(writes, record)));
      if (applied.includes(false)) return "failed";
    }
    return "done";
  };
  const written = await run();
  // An update that Foundry seemed to refuse may have landed before its permit was deleted.
  if ((await settleChange(shared)) === "done") return "done";
  return sequel && written === "done" ? "failed" : written;
}

/** Whether a plan touches stacks that an unsettled change has a hold on. */
export function mustWait(staged: readonly Writes[]): boolean {
  return staged.some((writes) => isHeld(writes));
}

/**
 * Makes a GM's writes and their sequel, all or none. If no items change, the actor `key` holds the record. Call
 * `settleSequels` before planning, since a sequel that is written late would undo part of a newer one.
 */
export function writeWithSequel(staged: readonly Writes[], sequel: Sequel, key: string): Promise<Written> {
  const nothing = { key, creates: [], updates: [], deletes: [], before: [] };
  return writeTogether(inWaves(staged.length > 0 ? staged : [nothing], game.user), { sequel });
}

/** Makes a plan's writes, all or none. `user` is who asked for the change. */
export async function writeAll(
  staged: readonly Writes[],
  user: User.Implementation,
  gestureId?: string,
): Promise<Written> {
  const [first, second] = staged;
  if (!first) return "done";
  return second || countRequests(first) > 1
    ? writeTogether(inWaves(staged, user), { gestureId })
    : writeAlone(first, deciding(gestureId));
}
