import { asItemChanges } from "../../data/adapter.ts";
import { SYSTEM_ID } from "../../id.ts";
import type { ItemSystem } from "../../rules/figure/item.ts";
import type { Stock } from "../../rules/inventory/stock.ts";
import type { Update } from "../../rules/inventory/writes.ts";
import { findActor } from "../actors.ts";

/**
 * What one holder stores about a change of several writes while it is under way: enough for any client to finish the
 * change or take it back. `writer/items/transaction.ts` explains the steps.
 */
export interface PendingChange {
  /** Names the change, and is the id of the Item that carries this record on each holder. */
  id: string;
  /** The id of the Item that the change's update names, so that deleting it makes Foundry refuse that update. */
  permitId: string;
  /** The actor that the record was made on. A copy of that actor has a copy of the record, which means nothing. */
  holder: string;
  /** All the actors that change. The change has happened once the last of them has applied it. */
  holders: string[];
  userId: string;
  tabId: string;
  /** The gesture that it carries out, which the sheets of the tab that asked for it show already. */
  gestureId?: string;
  applied: boolean;
  created: string[];
  emptied: string[];
  /** The values that the update replaces, and the stock that it leaves. */
  replaced: (Update & { after: Stock })[];
  /** Only the deciding holder's record has it. */
  sequel?: Sequel;
}

/** What else a change writes once it has happened. Its data is JSON, since Foundry would expand the keys of an object. */
export interface Sequel {
  name: string;
  json: string;
}

/** The part of the record that is the same on every holder. */
export type ChangeRef = Pick<PendingChange, "id" | "permitId" | "holders">;

/** Under this flag, an Item is bookkeeping and no part of the inventory. */
export type PendingFlag = PendingChange | "permit";

interface Flagged {
  flags?: object;
}

export function pendingFlagOf({ flags }: Flagged): PendingFlag | undefined {
  return (flags as { [SYSTEM_ID]?: { pending?: PendingFlag } } | undefined)?.[SYSTEM_ID]?.pending;
}

export function recordIn(item: Flagged | undefined): PendingChange | undefined {
  const flag = item && pendingFlagOf(item);
  return flag === "permit" ? undefined : flag;
}

export function recordsOn(actor: Actor.Implementation | null): PendingChange[] {
  return actor?.items.contents.filter(pendingFlagOf).flatMap((item) => recordIn(item) ?? []) ?? [];
}

/** One holder's record of a change, if it still has one. */
export function recordOnHolder(holder: string, id: string): PendingChange | undefined {
  return recordIn(findActor(holder)?.items.get(id));
}

export function decidingHolder({ holders }: ChangeRef): string {
  return holders.at(-1) ?? "";
}

/**
 * `open`: the deciding update may still arrive. `cancelled`: it cannot any more.
 * `unknown`: the actor that could tell has been deleted.
 */
export type Fate = "done" | "open" | "cancelled" | "unknown";

export function fateOf(change: ChangeRef): Fate {
  const actor = findActor(decidingHolder(change));
  if (!actor) return "unknown";
  if (recordIn(actor.items.get(change.id))?.applied) return "done";
  return actor.items.has(change.permitId) ? "open" : "cancelled";
}

function idsIn({ created, replaced }: PendingChange): string[] {
  return [...created, ...replaced.map(({ _id }) => _id)];
}

/** The stacks of an actor that a change may yet alter or take back, so that no other change can build on them. */
export function heldIds(actor: Actor.Implementation | null, exceptFor?: string): Set<string> {
  const holds = (change: PendingChange): boolean =>
    change.id !== exceptFor && change.holder === actor?.uuid && fateOf(change) !== "done";
  return new Set(recordsOn(actor).filter(holds).flatMap(idsIn));
}

/** An actor's items, less the bookkeeping and the empty stacks of changes that are under way. */
export function settledItems(actor: Actor.Implementation): Item.Implementation[] {
  const items = actor.items.contents;
  if (!items.some(pendingFlagOf)) return items;
  const named = new Set(recordsOn(actor).flatMap(({ created, emptied }) => [...created, ...emptied]));
  return items.filter(
    (item) => !pendingFlagOf(item) && !(named.has(item.id ?? "") && quantityIn(item) === 0),
  );
}

/** The stored fields of an Item, which effects do not change. */
export function storedIn(item: Item.Implementation | undefined): Partial<ItemSystem> | undefined {
  return item && asItemChanges(item._source).system;
}

export function quantityIn(item: Item.Implementation | undefined): number | undefined {
  return storedIn(item)?.quantity;
}
