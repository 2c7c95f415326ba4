import type { Figure } from "../figure/figure.ts";
import { field, type FigureItem, type ItemSystem, quantityOf } from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { isInReach } from "./access.ts";
import type { Draft } from "./draft.ts";
import { ancestorsOf, Inventory, named } from "./inventory.ts";
import type { Move, Plan } from "./operations.ts";
import { checkDraft, openWorkbench, type Setting } from "./plan.ts";

/** The fields that a plan can change on a stored item. */
const PLANNED = [
  "quantity",
  "place",
  "containerId",
  "ground",
  "droppedFrom",
  "drawnFrom",
  "halfDrawn",
  "uncovered",
  "opened",
  "locked",
  "keep",
] as const satisfies readonly (keyof ItemSystem)[];

/** What it takes to reverse a plan. */
export interface Reversal {
  /** By holder: the items that the plan touched, as they were, outermost first; and the ids that it made. */
  holders: { key: string; before: FigureItem[]; created: string[] }[];
  moves: Move[];
}

/** `snapshot` must copy an item, since the stored one is about to change. */
export function reversalOf({ drafts, moves }: Plan, snapshot: (item: FigureItem) => FigureItem): Reversal {
  const holders = [...drafts].map(([key, draft]) => {
    const edits = [...draft.edits.values()];
    // A stack that an arrival joins is touched too, though only after the plan's own writes.
    const touched = new Set(edits.flatMap(({ entry, origin }) => [entry.id, origin?.stackId ?? ""]));
    const stored = new Inventory(draft.figure, draft.ruleset).entries;
    const outermostFirst = [...touched]
      .flatMap((id) => stored.get(id) ?? [])
      .sort((a, b) => ancestorsOf(a).length - ancestorsOf(b).length);
    const created = edits.filter((edit) => edit.isNew).map(({ entry }) => entry.id);
    return { key, before: outermostFirst.map(({ item }) => snapshot(item)), created };
  });
  return { holders, moves };
}

/** Equal for two states of a figure only if no item has come, gone, moved or changed in a way that matters here. */
export function fingerprintOf({ items = [] }: Figure): string {
  const line = ({ _id, name, system: s }: FigureItem): string =>
    `${_id} ${name} ${s?.quantity} ${s?.place} ${s?.containerId} ${s?.mass} ${s?.opened} ${s?.locked} ${s?.halfDrawn}`;
  return items.map(line).join();
}

/** Puts one item back. What was given away returns as an arrival from whoever has it, as in any transfer. */
function restore(draft: Draft, item: FigureItem, given: readonly Move[], newId: () => string): boolean {
  const stayed = given.reduce((left, move) => left - move.quantity, quantityOf(item));
  const changes: Partial<ItemSystem> = Object.fromEntries(PLANNED.map((key) => [key, field(item, key)]));
  let stack = draft.entries.get(item._id);
  if (stack) draft.patch(stack, { ...changes, quantity: stayed }, item.sort);
  else if (stayed > 0 || given.length === 0)
    stack = draft.insert(item._id, item, { quantity: stayed }, item.sort);
  for (const { to, quantity } of given) {
    const arrival = draft.insert(stack ? newId() : item._id, item, { quantity }, item.sort);
    const edit = draft.edits.get(arrival.id);
    if (edit) edit.origin = { key: to, stackId: stack?.id ?? null };
    stack ??= arrival;
  }
  return stayed >= 0;
}

export function planUndo(setting: Setting, { holders, moves }: Reversal): Outcome<{ plan: Plan }> {
  const bench = openWorkbench(setting);
  for (const { to, landedId } of moves) {
    const landed = bench.drafts.get(to)?.entries.get(landedId);
    if (landed && !isInReach(landed, [...bench.drafts.values()])) return refuse("notBeside", named(landed));
  }
  for (const { key, before, created } of holders) {
    const draft = bench.drafts.get(key);
    if (!draft) return refuse("actorMissing");
    const given = new Map<string, Move[]>(before.map((item) => [item._id, []]));
    for (const move of moves) {
      if (move.from === key && move.to !== key && !given.get(move.itemId)?.push(move))
        return refuse("cannotUndo");
    }
    for (const item of before) {
      if (!restore(draft, item, given.get(item._id) ?? [], bench.newId)) return refuse("cannotUndo");
    }
    for (const id of created) {
      const entry = draft.entries.get(id);
      if (entry) draft.remove(entry);
    }
    if (checkDraft(draft)) return refuse("changedSince");
  }
  return { ok: true, plan: bench };
}
