import { waitUntil } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { actorsWhere, findActor, sourceOf } from "../../queries/actors.ts";
import {
  heldIds,
  type PendingChange,
  pendingFlagOf,
  recordIn,
  recordOnHolder,
  recordsOn,
} from "../../queries/inventory/pending-changes.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { STOCK_FIELDS } from "../../rules/inventory/stock.ts";
import { enqueue } from "../queue.ts";
import { thisTab } from "../socket.ts";
import { isWriter } from "../writer.ts";
import { discardCopy, settleChange } from "./settle.ts";
import { hasWrongStacks, noteWrite, repairStacks } from "./stale-writes.ts";

// When to settle what a broken change has left behind. Settling is safe at any time, so the times here only spare a
// change that another tab is still busy with.

const GRACE_MS = 3000;

/** The actors that may have something to settle. */
const watched = new Set<string>();
/** By change: when this tab first saw it. */
const firstSeen = new Map<string, number>();
/** By the actor of an unlinked token that is about to be deleted or linked: resolves once it has been. */
const ending = new Map<string, Promise<void>>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** How much longer the tab that began a change is given to end it. */
function graceLeft({ id, tabId, userId }: PendingChange): number {
  if (tabId === thisTab().id || !game.users.get(userId)?.active) return 0;
  return getOrAdd(firstSeen, id, Date.now()) + GRACE_MS - Date.now();
}

/** Gives the tab that began a change what is left of its time to end it. */
export async function waitForEnd(record: PendingChange): Promise<void> {
  const { id, holder } = record;
  const milliseconds = graceLeft(record);
  const isOver = (): boolean => !recordOnHolder(holder, id);
  if (milliseconds > 0 && !isOver()) await waitUntil(isOver, ["deleteItem"], milliseconds);
}

async function settle(key: string, record: PendingChange): Promise<void> {
  if (record.holder !== key) return discardCopy(key, record);
  const fate = await settleChange(record);
  const isUndone = fate === "cancelled" && !findActor(key)?.items.has(record.id);
  if (isUndone && record.applied) notify("warn", t("Transfer.undone", { name: findActor(key)?.name ?? "" }));
}

/** Settles as much as can be settled on these actors. Call it only from a request handler. */
export async function settleActors(keys: readonly string[]): Promise<void> {
  for (const key of keys) {
    if (ending.has(key)) await ending.get(key);
    if (!findActor(key)?.isOwner) continue;
    for (const record of recordsOn(findActor(key))) {
      await waitForEnd(record);
      if (findActor(key)?.items.has(record.id)) await settle(key, record);
    }
    await repairStacks(key);
  }
}

/** Settles every change that has a sequel, on whichever actors. False if one is left. Call it only from a request handler. */
export async function settleSequels(): Promise<boolean> {
  const hasSequel = (key: string): boolean =>
    recordsOn(findActor(key)).some(({ holder, sequel }) => holder === key && !!sequel);
  await settleActors([...watched].filter(hasSequel));
  return ![...watched].some(hasSequel);
}

/**
 * An unlinked token's actor ends when the token is deleted or linked, and can then neither finish a change nor tell
 * how one went. So this first settles each change that names it, whoever has the record. False if one is left.
 */
export async function settleBeforeEnd(key: string): Promise<boolean> {
  const isInvolved = (other: string): boolean =>
    recordsOn(findActor(other)).some(({ holder, holders }) => holder === other && holders.includes(key));
  await settleActors([key, ...[...watched].filter(isInvolved)]);
  return ![key, ...watched].some(isInvolved);
}

/** Makes the changes that are next in the queue wait for Foundry's own write, which ends a token's actor. */
export function expectEnd(key: string): void {
  const ended = waitUntil(() => !findActor(key), ["deleteToken", "updateToken"], GRACE_MS);
  ending.set(
    key,
    ended.then(() => void ending.delete(key)),
  );
}

async function sweep(): Promise<void> {
  const seen = new Set<string>();
  for (const key of Array.from(watched)) {
    const actor = findActor(key);
    const records = recordsOn(actor);
    for (const { id } of records) seen.add(id);
    if (!actor || (records.length === 0 && !hasWrongStacks(key))) watched.delete(key);
    else if (!records.some((record) => graceLeft(record) > 0) && (await isWriter([actor])))
      await enqueue(() => settleActors([key]).then(() => ({ ok: true })));
  }
  for (const id of firstSeen.keys()) if (!seen.has(id)) firstSeen.delete(id);
}

function sweepIn(milliseconds: number): void {
  timer ??= setTimeout(() => {
    void sweep().finally(() => {
      timer = undefined;
      if (watched.size > 0) sweepIn(GRACE_MS);
    });
  }, milliseconds);
}

function watch(key: string): void {
  watched.add(key);
  sweepIn(GRACE_MS);
}

/** Call it in every tab just before Foundry applies a write that deletes these stacks or sets their stock. */
export function beforeItemsChange(
  actor: Actor.Implementation,
  ids: readonly string[],
  options: object,
): void {
  let held: Set<string> | undefined;
  if (!noteWrite(actor, ids, options, (id) => (held ??= heldIds(actor)).has(id))) return;
  watch(actor.uuid);
  void Promise.resolve().then(sweep);
}

export function beforeItemsUpdate(
  actor: Actor.Implementation,
  changes: readonly Item.UpdateData[],
  options: object,
): void {
  const counted = changes.filter((change) =>
    STOCK_FIELDS.some((key) => foundry.utils.hasProperty(change, `system.${key}`)),
  );
  beforeItemsChange(
    actor,
    counted.map(({ _id }) => _id as string),
    options,
  );
}

function hasRecords({ items }: { items?: object[] | null }): boolean {
  return !!items?.some(pendingFlagOf);
}

function watchActor(actor: Actor.Implementation | null): void {
  if (actor && hasRecords(sourceOf(actor))) watch(actor.uuid);
}

function watchToken(token: TokenDocument.Implementation): void {
  if (!token.actorLink && hasRecords(token._source.delta ?? {})) watchActor(token.actor);
}

/** Finds the changes that were left half done, and from now on looks out for more. */
export function recoverTransfers(): void {
  for (const { uuid } of actorsWhere(hasRecords)) watch(uuid);
  // What is copied or exported in the middle of a change brings the bookkeeping along.
  Hooks.on("createActor", watchActor);
  Hooks.on("updateActor", (actor, changes) => {
    if ("items" in changes) watchActor(actor);
  });
  Hooks.on("createToken", watchToken);
  Hooks.on("createScene", ({ tokens }) => tokens.forEach(watchToken));
  void sweep();
  Hooks.on("userConnected", () => void sweep());
  Hooks.on("createItem", (item) => {
    const record = recordIn(item);
    if (!record || !item.actor) return;
    firstSeen.set(record.id, Date.now());
    watch(item.actor.uuid);
  });
}
