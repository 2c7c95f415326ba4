import type { Figure } from "../figure/figure.ts";
import { type FigureItem, type ItemSystem } from "../figure/item.ts";
import { SteadyItems } from "../figure/steady-items.ts";
import { hash } from "../hash.ts";
import { type Outcome, refuse } from "../refusal.ts";
import type { Draft } from "./draft.ts";
import { identityOf } from "./identity.ts";
import { ancestorsOf, Inventory } from "./inventory.ts";
import type { Plan } from "./operations.ts";
import { checkDraft, openContext, type PlanInput } from "./plan.ts";
import { stockKey } from "./stock.ts";
import type { Update, Writes } from "./writes.ts";

/** What it takes to reverse a plan on one holder. */
export interface Reversal {
  key: string;
  /** What the plan changed, outermost first. A stack that it deleted has its whole data too. */
  restored: (Update & { data?: FigureItem })[];
  created: string[];
  /** The `stockKey` that the plan left in each stack that it created or changed. */
  left: [id: string, stock: string][];
}

function stockAt(draft: Draft | undefined, id: string): string {
  const item = draft?.anyEntry(id)?.item;
  return stockKey(item && ({ ...item.system } as Partial<ItemSystem>));
}

/** `snapshot` must copy an item, since the stored one is about to be deleted. */
export function reversalsOf(
  plan: Plan,
  staged: readonly Writes[],
  snapshot: (item: FigureItem) => FigureItem,
): Reversal[] {
  return staged.map(({ key, creates, deletes, before }) => {
    const draft = plan.drafts.get(key);
    const stored = draft && before.length > 1 ? new Inventory(draft.figure, draft.ruleset).entries : null;
    const depthOf = ({ _id }: Update): number => {
      const entry = stored?.get(_id);
      return entry ? ancestorsOf(entry).length : 0;
    };
    const deleted = new Set(deletes);
    const restored = before
      .toSorted((a, b) => depthOf(a) - depthOf(b))
      .map((update) => {
        const item = deleted.has(update._id) ? draft?.edits.get(update._id)?.template : undefined;
        return item ? { ...update, sort: item.sort, data: snapshot(item) } : update;
      });
    const left = [...creates, ...before].map(({ _id }): [string, string] => [_id, stockAt(draft, _id)]);
    return { key, restored, created: creates.map(({ _id }) => _id), left };
  });
}

function outlineOf(item: FigureItem): string {
  const s = item.system as Partial<ItemSystem> | undefined;
  return `${item._id} ${item.name} ${stockKey(s)} ${s?.place} ${s?.containerId} ${s?.mass} ${s?.capacity} ${s?.opened} ${s?.locked} ${s?.halfDrawn}`;
}

/**
 * Changes when an item comes, goes, moves or changes in a way that matters to an undo, but not with the items' order.
 * An undo deletes the `created` ones, so any edit to those counts.
 */
export function fingerprintOf({ items = [] }: Figure, created: ReadonlySet<string> = new Set()): number {
  const sum = SteadyItems.once(items, fingerprintOf, () =>
    items.reduce((total, item) => total + hash(outlineOf(item)), 0),
  );
  const own = created.size > 0 ? items.filter(({ _id }) => created.has(_id)) : [];
  return own.reduce((total, item) => total + hash(item._id + identityOf(item)), sum);
}

/** False if that would lose or double something, since the stacks are no longer as the plan left them. */
function reverse(draft: Draft, { restored, created, left }: Reversal): boolean {
  if (left.some(([id, stock]) => stockAt(draft, id) !== stock)) return false;
  for (const { _id, sort, system, data } of restored) {
    const entry = draft.entries.get(_id);
    if (entry) draft.patch(entry, system, sort);
    else if (data) draft.insert(_id, data, system, sort);
  }
  const ids = new Set(created);
  const entries = created.flatMap((id) => draft.anyEntry(id) ?? []);
  if (entries.some(({ children }) => [...children].some(({ id }) => !ids.has(id)))) return false;
  for (const entry of entries) if (draft.anyEntry(entry.id)) draft.remove(entry);
  return true;
}

export function planUndo(input: PlanInput, reversals: readonly Reversal[]): Outcome<{ plan: Plan }> {
  const context = openContext(input);
  for (const reversal of reversals) {
    const draft = context.drafts.get(reversal.key);
    if (!draft) return refuse("actorMissing");
    if (!reverse(draft, reversal) || checkDraft(draft)) return refuse("changedSince");
  }
  return { ok: true, plan: context };
}
