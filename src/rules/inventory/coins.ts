import { field, type FigureItem, isCarried, quantityOf } from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { coverSum, type Denomination, makeSum } from "./change.ts";
import { Draft } from "./draft.ts";
import {
  type Destination,
  type Entry,
  type Inventory,
  isLockedAway,
  locationOf,
  topPlaceOf,
} from "./inventory.ts";
import { moveEntries } from "./move.ts";
import type { OperationOf, Workbench } from "./operations.ts";
import { takeFrom } from "./stacks.ts";

/** Values are reckoned in whole ten-thousandths, so that a copper worth 0.1 adds up exactly. */
const PARTS = 10_000;

function worthOf(coin: FigureItem): number {
  return Math.round(field(coin, "value") * PARTS);
}

function coinsOf(inventory: Inventory): Entry[] {
  const isAtHand = (entry: Entry): boolean =>
    (inventory.isStash || isCarried(topPlaceOf(entry))) && !isLockedAway(entry);
  return [...inventory.entries.values()].filter((entry) => entry.item.type === "coin" && isAtHand(entry));
}

function totalOf(coins: readonly Entry[]): number {
  return coins.reduce((sum, { item }) => sum + worthOf(item) * quantityOf(item), 0) / PARTS;
}

/** The worth of the coins that a figure carries, or that a stash holds, unless they are locked away. */
export function purseTotal(inventory: Inventory): number {
  return totalOf(coinsOf(inventory));
}

/** Stacks by the worth of their coins, from large to small. */
function byWorth(stacks: readonly Entry[]): (Denomination & { stacks: Entry[] })[] {
  const groups = new Map<number, Denomination & { stacks: Entry[] }>();
  for (const stack of stacks) {
    const worth = worthOf(stack.item);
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

/** Change comes in the kinds of coin that the purse had, or else those of the mint. */
function giveChange(
  bench: Workbench,
  draft: Draft,
  amount: number,
  kinds: readonly FigureItem[],
  purse: Destination,
): Outcome {
  const templates = new Map(kinds.toReversed().map((coin) => [worthOf(coin), coin]));
  const coins = [...templates].filter(([worth]) => worth > 0).sort(([a], [b]) => b - a);
  const counts = makeSum(
    coins.map(([worth]) => ({ worth, count: Infinity })),
    amount,
  );
  if (!counts) return refuse("noChange", { amount: amount / PARTS });
  const till = new Draft({ key: "", figure: {} }, draft.ruleset);
  const change = coins.flatMap(([, coin], index) => {
    const quantity = counts[index] ?? 0;
    return quantity > 0 ? [till.insert(String(index), coin, { quantity, place: "back", keep: false })] : [];
  });
  bench.notices.push({ code: "change", details: { amount: amount / PARTS } });
  return moveEntries(bench, till, change, draft, { prefer: () => purse });
}

export function planPay(bench: Workbench, draft: Draft, { amount, mint = [] }: OperationOf<"pay">): Outcome {
  const price = Math.round(amount * PARTS);
  if (typeof amount !== "number" || !Number.isSafeInteger(price) || price <= 0) {
    return refuse("badAmount", { amount: String(amount) });
  }
  const stacks = coinsOf(draft);
  const kinds = [...stacks.map((stack) => draft.recipeOf(stack).template), ...mint];
  const groups = byWorth(stacks);
  const counts = makeSum(groups, price) ?? coverSum(groups, price);
  if (!counts) return refuse("cannotPay", { amount, have: totalOf(stacks) });

  let paid = 0;
  let purse: Destination = { place: "back" };
  groups.forEach(({ worth, stacks: ofWorth }, index) => {
    draw(draft, ofWorth, counts[index] ?? 0, (stack, quantity) => {
      paid += worth * quantity;
      purse = locationOf(stack);
      takeFrom(draft, stack, quantity);
      return { ok: true };
    });
  });
  return paid > price ? giveChange(bench, draft, paid - price, kinds, purse) : { ok: true };
}

/** Deals each kind of coin out evenly. What does not divide stays behind. */
export function planShareCoins(
  bench: Workbench,
  source: Draft,
  { among }: OperationOf<"shareCoins">,
): Outcome {
  const targets = [...new Set(among)]
    .flatMap((key) => bench.drafts.get(key) ?? [])
    .filter((draft) => draft !== source);
  if (targets.length === 0) return refuse("nobodyToShare");
  const left = new Set(coinsOf(source));
  const movesBefore = bench.moves.length;
  for (const first of left) {
    const kind = [...source.alike(first.item)].filter((stack) => left.delete(stack));
    const share = Math.floor(kind.reduce((sum, { item }) => sum + quantityOf(item), 0) / targets.length);
    for (const target of targets) {
      const dealt = draw(source, kind, share, (stack, quantity) =>
        moveEntries(bench, source, [stack], target, { quantity }),
      );
      if (!dealt.ok) return dealt;
    }
  }
  if (bench.moves.length === movesBefore) return refuse("tooFewCoins", { count: targets.length });
  const amount = purseTotal(source);
  if (amount > 0)
    bench.notices.push({ code: "coinsLeft", details: { amount, holder: source.figure.name ?? "" } });
  return { ok: true };
}
