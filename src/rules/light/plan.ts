import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { findEntry, type Touched } from "../inventory/access.ts";
import type { Draft } from "../inventory/draft.ts";
import { freeHands } from "../inventory/hands.ts";
import { type Entry, locationOf, named } from "../inventory/inventory.ts";
import { moveEntries } from "../inventory/move.ts";
import type { OperationOf, Plan, PlanContext } from "../inventory/operations.ts";
import { spill } from "../inventory/remove.ts";
import { addTo, changeSome, findStack } from "../inventory/stacks.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { burnsAt, fuelOf, isDue, isLantern, isLit, isShining, secondsBurnt, secondsEach } from "./burning.ts";

const FRESH = { litAt: null, burnt: 0 } as const;

function burnOut(context: PlanContext, draft: Draft, entry: Entry): void {
  const uses = field(entry.item, "uses");
  context.notices.push({ code: "burntOut", details: { ...named(entry), holder: draft.holder.key } });
  if (uses?.refillable) return draft.patch(entry, { ...FRESH, uses: { ...uses, value: 0 } });
  spill(draft, entry);
  draft.remove(entry);
}

/** Stores what a lit item has burnt until now. */
function catchUp(context: PlanContext, draft: Draft, entry: Entry, staysLit: boolean): void {
  const { item } = entry;
  const [each, uses] = [secondsEach(item), field(item, "uses")];
  const burnt = each === Infinity ? 0 : secondsBurnt(item, context.now);
  const finished = Math.floor(burnt / each);
  if (finished >= fuelOf(item)) return burnOut(context, draft, entry);
  draft.patch(entry, {
    litAt: staysLit ? context.now : null,
    burnt: burnt % each,
    uses: uses && { ...uses, value: uses.value - finished },
  });
}

/** Whether a light can be lit where it is: in a hand, or for a lantern also on the body. */
export function isReadyToLight(entry: Entry): boolean {
  const { place } = locationOf(entry);
  return place !== "ground" && burnsAt(entry.item, place);
}

/** Brings one of a stack into a hand, unless it can be lit where it is. A lantern goes on the belt if no hand is free. */
function takeOut(context: PlanContext, draft: Draft, entry: Entry): Outcome<{ entry: Entry }> {
  if (isReadyToLight(entry)) return { ok: true, entry };
  const hasHand = freeHands(draft, entry) > 0;
  if (!hasHand && !isLantern(entry.item))
    return refuse("noFreeHand", { ...named(entry), needed: 1, free: 0 });
  const destination = { place: hasHand ? "hand" : "belt" } as const;
  const moved = moveEntries(context, draft, [entry], draft, { destination, quantity: 1, merge: false });
  return moved.ok ? findEntry(draft, context.moves.at(-1)?.landedId ?? "") : moved;
}

export function planLight({ context, draft, entry }: Touched): Outcome {
  if (!field(entry.item, "light")) return refuse("notALight", named(entry));
  if (isLit(entry.item)) return refuse("alreadyLit", named(entry));
  if (quantityOf(entry.item) === 0) return refuse("noneLeft", named(entry));
  if (fuelOf(entry.item) === 0) return refuse("noFuel", named(entry));
  if (draft.isStash) return refuse("lightInStash", named(entry));
  const ready = takeOut(context, draft, entry);
  if (!ready.ok) return ready;
  changeSome({ context, draft, entry: ready.entry }, 1, { litAt: context.now });
  return { ok: true };
}

export function planExtinguish({ context, draft, entry }: Touched): Outcome {
  if (!isLit(entry.item)) return refuse("notLit", named(entry));
  catchUp(context, draft, entry, false);
  return { ok: true };
}

/** Stores what those of some things that are due have burnt. */
export function burnDown(context: PlanContext, draft: Draft, entries: readonly Entry[]): void {
  for (const entry of entries.filter(({ item }) => isDue(item, context.now)))
    catchUp(context, draft, entry, isShining(entry.item, context.now));
}

/** Time passes whoever can reach a thing, so this refuses nothing. */
export function planBurn(context: PlanContext, draft: Draft): Outcome {
  burnDown(context, draft, [...draft.entries.values()]);
  return { ok: true };
}

/** Of a stack, one is changed. A lantern gets as many uses as the time takes. */
export function planSetTimeLeft(stack: Touched, { minutes }: OperationOf<"setTimeLeft">): Outcome {
  const { context, draft, entry } = stack;
  const { item } = entry;
  const [each, uses] = [secondsEach(item), field(item, "uses")];
  if (!field(item, "light")) return refuse("notALight", named(entry));
  if (each === Infinity) return refuse("neverBurnsOut", named(entry));
  const most = (each / 60) * (uses?.max ?? 1);
  if (!Number.isFinite(minutes) || minutes < 0 || minutes > most)
    return refuse("badTimeLeft", { ...named(entry), minutes: String(minutes), most });
  const fuel = Math.max(1, Math.ceil((minutes * 60) / each));
  const changed = changeSome(stack, 1, {
    litAt: isLit(item) ? context.now : null,
    burnt: fuel * each - minutes * 60,
    uses: uses && { ...uses, value: fuel },
  });
  if (minutes === 0) burnOut(context, draft, changed);
  return { ok: true };
}

/** A light that was put away before any of it burnt is like the others of its kind again. */
function rejoinStack({ moves }: PlanContext, draft: Draft, entry: Entry): void {
  const stack = findStack(draft, entry, locationOf(entry));
  if (!stack) return;
  addTo(draft, stack, quantityOf(entry.item));
  draft.remove(entry);
  for (const move of moves)
    if (move.to === draft.holder.key && move.landedId === entry.id) move.landedId = stack.id;
}

/** The last step of every plan, so that no operation can leave a thing burning in a pack, or without fuel. */
export function putOutSmothered(context: PlanContext, draft: Draft): void {
  for (const { entry } of draft.edits.values()) {
    if (!entry.item.system?.light || !draft.entries.has(entry.id)) continue;
    if (fuelOf(entry.item) === 0) draft.patch(entry, FRESH);
    if (!isLit(entry.item) || burnsAt(entry.item, locationOf(entry).place)) continue;
    catchUp(context, draft, entry, false);
    if (!draft.entries.has(entry.id)) continue;
    context.notices.push({ code: "wentOut", details: named(entry) });
    rejoinStack(context, draft, entry);
  }
}

/** Whether a plan lights a thing or puts one out. Taking that back at a later time would make or lose fuel. */
export function dependsOnTime({ drafts }: Plan): boolean {
  const before: FigureItem[] = [];
  const after: FigureItem[] = [];
  for (const { edits, entries } of drafts.values())
    for (const { entry, template, isNew } of edits.values()) {
      if (!isNew) before.push(template);
      if (entries.has(entry.id)) after.push(entry.item);
    }
  const flames = (items: FigureItem[]): string =>
    items
      .filter(isLit)
      .map((item) => `${field(item, "litAt")} ${field(item, "burnt")}`)
      .sort()
      .join();
  return flames(before) !== flames(after);
}
