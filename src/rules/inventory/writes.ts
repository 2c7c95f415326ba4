import { type Arrival, field, type FigureItem, type ItemSystem, quantityOf } from "../figure/item.ts";
import type { Draft, Edit } from "./draft.ts";
import type { Plan } from "./operations.ts";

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

/**
 * One holder's writes, each list one request, to be made in this order. A break between any two loses nothing:
 * new stacks are created empty, one update then sets every quantity, and only emptied stacks are left to delete.
 */
export interface Writes {
  key: string;
  creates: Creation[];
  updates: Update[];
  deletes: string[];
}

function updateOf({ entry, template, changes }: Edit): Update[] {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(field(template, key as keyof ItemSystem));
  const system: Partial<ItemSystem> = Object.fromEntries(Object.entries(changes).filter(differs));
  const sorted = entry.item.sort !== template.sort;
  if (!sorted && Object.keys(system).length === 0) return [];
  return [sorted ? { _id: entry.id, sort: entry.item.sort, system } : { _id: entry.id, system }];
}

function quantityAfter(draft: Draft, id: string): number {
  const entry = draft.entries.get(id);
  return entry ? quantityOf(entry.item) : 0;
}

function shrinks(draft: Draft, edit: Edit | undefined): boolean {
  return !!edit && !edit.isNew && quantityAfter(draft, edit.entry.id) < quantityOf(edit.template);
}

type Witness = Pick<Arrival, "witnessId" | "before" | "after">;

/** A holder lets go of everything in one write, so any one stack that shrinks in it shows whether it happened. */
function witnessOf(draft: Draft): Witness {
  const edits = [...draft.edits.values()];
  const edit =
    edits.find((each) => shrinks(draft, each)) ?? edits.find(({ entry }) => !draft.entries.has(entry.id));
  const witnessId = edit?.entry.id ?? "";
  return { witnessId, before: edit ? quantityOf(edit.template) : 0, after: quantityAfter(draft, witnessId) };
}

function writesOf(draft: Draft, arrivalOf: (edit: Edit) => Arrival | null): Writes {
  const edits = [...draft.edits.values()];
  const kept = edits.filter(({ entry }) => draft.entries.has(entry.id));
  const deletes = edits
    .filter(({ entry, isNew }) => !isNew && !draft.entries.has(entry.id))
    .map(({ entry }) => entry.id);
  const updates = kept.filter((edit) => !edit.isNew).flatMap(updateOf);
  const staged = updates.length + deletes.length > 0;
  const creates = kept
    .filter((edit) => edit.isNew)
    .map((edit): Creation => {
      const { entry, template, changes } = edit;
      const arrival = arrivalOf(edit);
      const empty = staged && !arrival;
      if (empty) updates.push({ _id: entry.id, system: { quantity: quantityOf(entry.item) } });
      const system = { ...changes, arrival, quantity: empty ? 0 : quantityOf(entry.item) };
      return { _id: entry.id, sort: entry.item.sort ?? 0, template, system };
    });
  if (updates.length > 0) for (const _id of deletes) updates.push({ _id, system: { quantity: 0 } });
  return { key: draft.holder.key, creates, updates, deletes };
}

/** The writes that carry a plan out, for each holder that changes. `writer` is the user who makes them. */
export function stageWrites({ drafts }: Pick<Plan, "drafts">, writer: string): Writes[] {
  const witnesses = new Map([...drafts].map(([key, draft]) => [key, witnessOf(draft)]));
  const staged = [...drafts.values()].map((draft) =>
    writesOf(draft, ({ origin }) => {
      const witness = origin && witnesses.get(origin.key);
      if (!origin || !witness) return null;
      // Topping up a stack that shrinks could bring a witness back to its old quantity.
      const stackId = shrinks(draft, draft.edits.get(origin.stackId ?? "")) ? null : origin.stackId;
      return { from: origin.key, by: writer, ...witness, stackId };
    }),
  );
  const receives = ({ creates }: Writes): number => Number(creates.some(({ system }) => system.arrival));
  // Receivers go first, so that nobody lets go of a thing before room has been made for it.
  return staged
    .filter(({ creates, updates, deletes }) => creates.length + updates.length + deletes.length > 0)
    .sort((a, b) => receives(b) - receives(a));
}
