import { tellGm } from "../../chat/post.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { findActor } from "../../queries/actors.ts";
import {
  type ChangeRef,
  decidingHolder,
  type Fate,
  fateOf,
  type PendingChange,
  quantityIn,
  recordOnHolder,
  storedIn,
} from "../../queries/inventory/pending-changes.ts";
import { withoutChange } from "../../rules/inventory/stock.ts";
import { deleteItems, updateItems } from "./commit.ts";
import { runSequel, warnOfSequel } from "./sequel.ts";

// Ends a change of several writes, whoever began it and however far it got. Any step may fail, or be taken by two tabs
// at once: each leaves the records such that the next attempt comes to the same end.

const QUIETLY = { render: false };

async function takeBack({ id, holder, applied, created, replaced }: PendingChange): Promise<void> {
  const items = findActor(holder)?.items;
  if (applied && replaced.length > 0) {
    const updates = replaced.flatMap(({ after, ...old }) => {
      const now = storedIn(items?.get(old._id));
      return now ? { ...old, system: { ...old.system, ...withoutChange(now, old.system, after) } } : [];
    });
    const emptied = created.flatMap((_id) => (items?.has(_id) ? { _id, system: { quantity: 0 } } : []));
    const mark = { _id: id, system: {}, flags: { [SYSTEM_ID]: { pending: { applied: false } } } };
    await updateItems(holder, [...updates, ...emptied, mark]);
    if (recordOnHolder(holder, id)?.applied !== false) return;
  }
  await deleteItems(holder, [...created, id]);
}

function emptyStacksOf({ holder, emptied }: PendingChange): string[] {
  const items = findActor(holder)?.items;
  return emptied.filter((id) => quantityIn(items?.get(id)) === 0);
}

async function tidyUp(record: PendingChange): Promise<void> {
  const { id, permitId, holder, holders } = record;
  // The other holders read from the deciding record that the change happened, so it is the last to go.
  const isRead =
    holder === decidingHolder(record) && holders.some((key) => key !== holder && recordOnHolder(key, id));
  const isNeeded = isRead || (!!record.sequel && !game.user.isGM);
  await deleteItems(holder, [...emptyStacksOf(record), permitId, ...(isNeeded ? [] : [id])], QUIETLY);
}

/** Writes the sequel of a change that has happened. If that is refused for good, the change is called off after all. */
async function settleSequel(change: ChangeRef): Promise<void> {
  const { id, permitId, holders } = change;
  const record = recordOnHolder(decidingHolder(change), id);
  if (!record?.applied || !record.sequel || (await runSequel(record.sequel, "finish"))) return;
  // A holder that has been tidied up has no way back. Cut off before its last write, this goes forward again.
  const canTurnBack = holders.every((key) => findActor(key)?.items.has(permitId));
  if (canTurnBack && (await runSequel(record.sequel, "takeBack")))
    if (await deleteItems(record.holder, [permitId], QUIETLY)) await takeBack(record);
  if (fateOf(change) === "done" && !(await runSequel(record.sequel, "finish")))
    await warnOfSequel(record.sequel);
}

/** Finishes or takes back a change on each holder that this user may write to. Returns how the change stands. */
export async function settleChange(change: ChangeRef): Promise<Fate> {
  const { id, permitId, holders } = change;
  const mine = holders.filter((key) => findActor(key)?.isOwner);
  if (fateOf(change) !== "done") await Promise.all(mine.map((key) => deleteItems(key, [permitId], QUIETLY)));
  if (game.user.isGM) await settleSequel(change);
  const fate = fateOf(change);
  const settle = async (key: string): Promise<void> => {
    const record = recordOnHolder(key, id);
    if (!record) return;
    if (fate === "done") return tidyUp(record);
    if (findActor(key)?.items.has(permitId)) return;
    // Without its permit, a holder that has not applied the change never will, and so neither will the last one.
    if (fate === "cancelled" || !record.applied) return takeBack(record);
    if (fate === "open") return;
    await tidyUp(record);
    if (!recordOnHolder(key, id)) await tellGm(t("Transfer.unknown", { name: findActor(key)?.name ?? "" }));
  };
  const last = decidingHolder(change);
  await Promise.all(mine.filter((key) => key !== last).map(settle));
  if (mine.includes(last)) await settle(last);
  return fate;
}

/** Deletes the bookkeeping that came along when an actor was copied in the middle of a change. */
export async function discardCopy(key: string, copy: PendingChange): Promise<void> {
  // An unlinked token shows the items of its base actor, and they will go with the original.
  if (recordOnHolder(copy.holder, copy.id)) return;
  const empty = emptyStacksOf({ ...copy, holder: key, emptied: [...copy.emptied, ...copy.created] });
  await deleteItems(key, [...empty, copy.permitId, copy.id], QUIETLY);
}
