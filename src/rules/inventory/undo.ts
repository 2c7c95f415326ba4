import { anyField, type FigureItem, type ItemSystem, quantityOf } from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import type { Draft } from "./draft.ts";
import { findDraftFault } from "./faults.ts";
import { ancestorsOf, Inventory } from "./inventory.ts";
import type { Plan } from "./operations.ts";
import { openContext, type PlanInput } from "./plan.ts";
import { STOCK_FIELDS, stockIn, stockKey } from "./stock.ts";
import type { Writes } from "./writes.ts";

type Fields = Partial<ItemSystem>;

/** What a plan did to one stack. */
export interface StackChange {
  _id: string;
  /** The fields that it changed, as they were and as it left them. Null where the stack did not exist. */
  before: Fields | null;
  after: Fields | null;
  sort?: number;
  /** All of a stack that it took from, which may be gone by the time of the undo. */
  data?: FigureItem;
}

/** What a plan did to one holder, outermost stacks first. */
export interface Reversal {
  key: string;
  stacks: StackChange[];
}

function gainOf({ before, after }: StackChange): number {
  return (after?.quantity ?? 0) - (before?.quantity ?? 0);
}

/** `snapshot` must copy an item, since the stored one is about to change. */
export function reversalsOf(
  { drafts }: Pick<Plan, "drafts">,
  staged: readonly Writes[],
  snapshot: (item: FigureItem) => FigureItem,
): Reversal[] {
  return staged.map(({ key, creates, updates, before }) => {
    const draft = drafts.get(key);
    const stored = draft && before.length > 1 ? new Inventory(draft.figure, draft.ruleset).entries : null;
    const depthOf = ({ _id }: { _id: string }): number => {
      const entry = stored?.get(_id);
      return entry ? ancestorsOf(entry).length : 0;
    };
    const updated = new Map(updates.map(({ _id, system }) => [_id, system]));
    const changed = before
      .toSorted((a, b) => depthOf(a) - depthOf(b))
      .map(({ _id, sort, system }): StackChange => {
        const change = { _id, sort, before: system, after: updated.get(_id) ?? null };
        const item = !change.after || gainOf(change) < 0 ? draft?.edits.get(_id)?.template : undefined;
        return item ? { ...change, data: snapshot(item) } : change;
      });
    const made = creates.map(({ _id }) => {
      const after = stockIn({ ...draft?.anyEntry(_id)?.item.system });
      return { _id, before: null, after };
    });
    return { key, stacks: [...changed, ...made] };
  });
}

/** Whether two values of the stock are equal but for the quantity. */
function isAlike(a: Fields, b: Fields): boolean {
  return stockKey({ ...a, quantity: 1 }) === stockKey({ ...b, quantity: 1 });
}

/**
 * The fields that take a change back from a stack as it is `now`. Quantities and uses go back by their difference, so
 * that what was gained or spent since is kept. Null if that would lose or double something.
 */
export function reversed(change: StackChange, now: FigureItem | undefined): Fields | null {
  const { before, after } = change;
  const gain = gainOf(change);
  if (!after) return now ? null : before;
  if (!now) return before && gain < 0 && isAlike(before, after) ? { ...before, quantity: -gain } : null;
  const isMovedSince = Object.entries(after).some(
    ([key, value]) =>
      typeof value !== "object" &&
      !(STOCK_FIELDS as readonly string[]).includes(key) &&
      value !== anyField(now, key as keyof Fields),
  );
  if (isMovedSince || quantityOf(now) < gain) return null;
  if (after.quantity === undefined) return before;
  const stock = stockIn({ ...now.system });
  const quantity = quantityOf(now) - gain;
  if (!before || isAlike(before, after)) return isAlike(stock, after) ? { ...before, quantity } : null;
  // The change used, loaded or lit the things of the stack. It must not reach any that have joined them since.
  if (quantityOf(now) !== after.quantity || !isAlike({ ...stock, uses: after.uses }, after)) return null;
  if (!before.uses || !after.uses || !stock.uses) return isAlike(stock, after) ? before : null;
  const value = stock.uses.value + before.uses.value - after.uses.value;
  return value >= 0 && value <= stock.uses.max ? { ...before, uses: { ...stock.uses, value } } : null;
}

const ON_THE_BACK = { place: "back", containerId: null } as const;

/** What returns to a container that is gone goes on the back. With `isCrowded`, so does all that returns to a place. */
function reverse(draft: Draft, { stacks }: Reversal, isCrowded: boolean): boolean {
  const returned = new Set<string | null | undefined>();
  for (const change of stacks) {
    const { _id, sort, data } = change;
    const entry = draft.anyEntry(_id);
    const fields = reversed(change, entry?.item);
    if (!fields || !(entry ?? data)) return false;
    const { place, containerId }: Fields = { ...(entry?.item ?? data)?.system, ...fields };
    const isReturning = !entry || "place" in fields || "containerId" in fields;
    const isHomeless = place === "container" && !draft.entries.has(containerId ?? "");
    const isPutAside = isReturning && (isHomeless || (isCrowded && !returned.has(containerId)));
    const changes = isPutAside ? { ...fields, ...ON_THE_BACK } : fields;
    if (entry) draft.patch(entry, changes, sort);
    else if (data) draft.insert(_id, data, changes, sort ?? data.sort);
    if (!entry) returned.add(_id);
  }
  const emptied = new Set(
    stacks.flatMap((change) => {
      const entry = gainOf(change) > 0 || !change.before ? draft.anyEntry(change._id) : undefined;
      return entry && quantityOf(entry.item) === 0 && change.before?.quantity !== 0 ? entry : [];
    }),
  );
  if ([...emptied].some(({ children }) => [...children].some((child) => !emptied.has(child)))) return false;
  for (const entry of emptied) if (draft.anyEntry(entry.id)) draft.remove(entry);
  return true;
}

export function planUndo(input: PlanInput, reversals: readonly Reversal[]): Outcome<{ plan: Plan }> {
  for (const isCrowded of [false, true]) {
    const context = openContext(input);
    const drafts = reversals.flatMap(({ key }) => context.drafts.get(key) ?? []);
    if (drafts.length < reversals.length) return refuse("actorMissing");
    if (!drafts.every((draft, index) => reverse(draft, reversals[index] as Reversal, isCrowded))) break;
    if (!drafts.some(findDraftFault)) return { ok: true, plan: context };
  }
  return refuse("changedSince");
}
