import { field, type FigureItem, quantityOf } from "../figure/item.ts";
import { exceeds } from "../measure/ticks.ts";
import { commonParts, totalWorth } from "../money.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { findTouchable } from "./access.ts";
import { Draft } from "./draft.ts";
import { type Destination, type Entry, type Inventory, isAvailable, locationOf, named } from "./inventory.ts";
import { type Coins, coverSum, makeSum } from "./make-change.ts";
import { moveEntries } from "./move.ts";
import type { OperationOf, PayOperation, PlanContext } from "./operations.ts";
import { isSameThing, takeFrom } from "./stacks.ts";

/** The stacks of coins that a figure carries, or that a stash holds, unless they are locked away. */
export function coinsOf({ entries, isStash }: Inventory): Entry[] {
  return [...entries.values()].filter((entry) => entry.item.type === "coin" && isAvailable(entry, isStash));
}

export function isSpendable({ item }: Entry): boolean {
  return !field(item, "keep");
}

function totalOf(coins: readonly Entry[]): number {
  return totalWorth(coins.map(({ item }) => item));
}

export function purseTotal(inventory: Inventory): number {
  return totalOf(coinsOf(inventory));
}

export function spendableTotal(inventory: Inventory): number {
  return totalOf(coinsOf(inventory).filter(isSpendable));
}

/** Among coins of one worth, those that are not a plain denomination are spent last. */
export function plainFirst(stacks: readonly Entry[], mint: readonly FigureItem[]): Entry[] {
  const isOdd = ({ item }: Entry): number => Number(!mint.some((coin) => isSameThing(coin, item)));
  return stacks.toSorted((a, b) => isOdd(a) - isOdd(b));
}

/** Where a figure keeps its coins. */
export function pursePlace(inventory: Inventory): Destination {
  const [coins] = coinsOf(inventory);
  return coins ? locationOf(coins) : { place: "belt" };
}

/** The value of one coin as a whole number, where a unit has so many `parts`. */
export function partsIn(coin: FigureItem, parts: number): number {
  return Math.round(field(coin, "value") * parts);
}

/** Stacks by the worth of their coins, from large to small. */
function byWorth(stacks: readonly Entry[], parts: number): (Coins & { stacks: Entry[] })[] {
  const groups = new Map<number, Coins & { stacks: Entry[] }>();
  for (const stack of stacks) {
    const worth = partsIn(stack.item, parts);
    const group = groups.get(worth) ?? { worth, count: 0, stacks: [] };
    group.count += quantityOf(stack.item);
    group.stacks.push(stack);
    if (worth > 0) groups.set(worth, group);
  }
  return [...groups.values()].sort((a, b) => b.worth - a.worth);
}

/** Hands `count` coins to `use`, stack by stack. */
function draw(
  draft: Draft,
  stacks: readonly Entry[],
  count: number,
  use: (stack: Entry, quantity: number) => Outcome,
): Outcome {
  let left = count;
  for (const stack of stacks) {
    const quantity = draft.entries.has(stack.id) ? Math.min(left, quantityOf(stack.item)) : 0;
    const outcome: Outcome = quantity > 0 ? use(stack, quantity) : { ok: true };
    if (!outcome.ok) return outcome;
    left -= quantity;
  }
  return { ok: true };
}

/** Adds plain coins of the denominations that are worth exactly `amount`. */
function addCoins(
  context: PlanContext,
  draft: Draft,
  amount: number,
  mint: readonly FigureItem[],
  purse: Destination,
): Outcome {
  const parts = commonParts([...mint.map((coin) => field(coin, "value")), amount]);
  const coins = mint
    .map((coin) => ({ coin, worth: partsIn(coin, parts), count: Infinity }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  const counts = makeSum(coins, Math.round(amount * parts));
  if (!counts) return refuse("noChange", sumDetails(amount));
  const till = new Draft({ key: "", figure: {} }, draft.ruleset);
  const loose = { place: "back", containerId: null, keep: false } as const;
  const change = coins.flatMap(({ coin }, index) => {
    const quantity = counts[index] ?? 0;
    return quantity > 0 ? [till.insert(String(index), coin, { ...loose, quantity })] : [];
  });
  return moveEntries(context, till, change, draft, { prefer: () => purse });
}

/** Macros read a sum as `amount`. A message shows it in the world's coins only under a name that ends in `money`. */
function sumDetails(amount: number): { amount: number; money: number } {
  return { amount, money: amount };
}

/** `isKept` says that the coins marked `keep` would have made up the rest. */
export function refusePayment(amount: number, have: number, isKept: boolean): Refusal {
  return refuse(isKept ? "coinsKept" : "cannotPay", { ...sumDetails(amount), have, haveMoney: have });
}

/** The stacks that a payment may draw on. */
function stacksFor(draft: Draft, { itemIds, mint = [] }: PayOperation): Outcome<{ stacks: Entry[] }> {
  const atHand = coinsOf(draft);
  for (const id of itemIds ?? []) {
    const found = findTouchable(draft, id);
    if (!found.ok) return found;
    if (!atHand.includes(found.entry)) return refuse("notSpendable", named(found.entry));
  }
  const stacks = atHand.filter((stack) => itemIds?.includes(stack.id) ?? isSpendable(stack));
  return { ok: true, stacks: plainFirst(stacks, mint) };
}

export function planPay(context: PlanContext, draft: Draft, operation: PayOperation): Outcome {
  const { amount, itemIds, mint = [] } = operation;
  const badAmount = refuse("badAmount", { amount: String(amount) });
  if (!Number.isFinite(amount)) return badAmount;
  const payee = context.drafts.get(operation.to ?? "");
  if (payee === draft) return refuse("payToSelf");
  const found = stacksFor(draft, operation);
  if (!found.ok) return found;
  const { stacks } = found;
  const coins = [...mint, ...stacks.map(({ item }) => item)];
  const parts = commonParts([...coins.map((coin) => field(coin, "value")), amount]);
  const price = Math.round(amount * parts);
  if (!Number.isSafeInteger(price) || price <= 0) return badAmount;
  const groups = byWorth(stacks, parts);
  const counts = makeSum(groups, price) ?? coverSum(groups, price);
  if (!counts) {
    const isKept = !itemIds && purseTotal(draft) >= amount;
    return refusePayment(amount, totalOf(stacks), isKept);
  }

  const change = groups.reduce((sum, { worth }, index) => sum + worth * (counts[index] ?? 0), -price) / parts;
  let last = { itemId: "", origin: pursePlace(draft) };
  for (const [index, group] of groups.entries()) {
    const drawn = draw(draft, group.stacks, counts[index] ?? 0, (stack, quantity) => {
      last = { itemId: stack.id, origin: locationOf(stack) };
      if (payee && change === 0)
        return moveEntries(context, draft, [stack], payee, { quantity, prefer: () => pursePlace(payee) });
      takeFrom(draft, stack, quantity);
      return { ok: true };
    });
    if (!drawn.ok) return drawn;
  }
  if (change === 0) return { ok: true };
  context.notices.push({ code: "change", details: sumDetails(change) });
  const changed = addCoins(context, draft, change, mint, last.origin);
  if (!payee || !changed.ok) return changed;
  // A coin was broken, so the payee gets plain coins. They count as handed over, which is what costs in combat.
  const first = context.moves.length;
  const handed = addCoins(context, payee, amount, mint, pursePlace(payee));
  for (const move of context.moves.slice(first)) Object.assign(move, { from: draft.holder.key, ...last });
  return handed;
}

/** Deals each kind of coin out evenly. What does not divide, or is marked `keep`, stays behind. */
export function planShareCoins(
  context: PlanContext,
  source: Draft,
  { among, keepsShare }: OperationOf<"shareCoins">,
): Outcome {
  const targets = [...new Set(among)]
    .flatMap((key) => context.drafts.get(key) ?? [])
    .filter((draft) => draft !== source);
  if (targets.length === 0) return refuse("nobodyToShare");
  const left = new Set(coinsOf(source).filter(isSpendable));
  const [movesBefore, worthBefore] = [context.moves.length, purseTotal(source)];
  const count = targets.length + (keepsShare ? 1 : 0);
  for (const first of left) {
    const kind = [...source.alike(first.item)].filter((stack) => left.delete(stack));
    const share = Math.floor(kind.reduce((sum, { item }) => sum + quantityOf(item), 0) / count);
    for (const target of targets) {
      const dealt = draw(source, kind, share, (stack, quantity) =>
        moveEntries(context, source, [stack], target, { quantity }),
      );
      if (!dealt.ok) return dealt;
    }
  }
  if (context.moves.length === movesBefore) return refuse("tooFewCoins", { count });
  const kept = purseTotal(source);
  const amount = keepsShare ? kept - (worthBefore - kept) / targets.length : kept;
  if (exceeds(amount, 0))
    context.notices.push({
      code: "coinsLeft",
      details: { ...sumDetails(amount), holder: source.figure.name ?? "" },
    });
  return { ok: true };
}
