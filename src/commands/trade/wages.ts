import { whisperedLine } from "../../chat/post.ts";
import type { ItemData } from "../../data/adapter.ts";
import { activeDenominations } from "../../data/denomination-setting.ts";
import { describeRefusal, formatCoins, formatList, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { isListOfObjects, nameFor, publicName, uuidOf } from "../../queries/actors.ts";
import { withFields } from "../../rules/figure/item.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";
import { inCoins } from "../../rules/trade/in-coins.ts";
import { announce, type Changed, changeInventory, previewInventory } from "../inventory/change.ts";
import { mintFor } from "../inventory/denominations.ts";

/** How many coins of each denomination, by its abbreviation. */
export type CoinCounts = Readonly<Record<string, number>>;

function countsFor(amount: number | CoinCounts): CoinCounts | null {
  if (typeof amount === "object") return amount;
  const coins = Number.isFinite(amount) ? inCoins(amount, activeDenominations()) : [];
  return Object.fromEntries(coins.map(({ coin, count }) => [coin.abbreviation, count]));
}

/** Plain coins for an actor's belt, which will join the stacks that it has. */
export function newCoins(actor: Actor.Implementation, counts: CoinCounts): ItemData[] {
  const mint = mintFor(actor);
  const known = activeDenominations().map(({ abbreviation }) => abbreviation);
  return Object.entries(counts).flatMap(([abbreviation, quantity]) => {
    const coin = quantity > 0 && mint[known.indexOf(abbreviation)];
    const fields = { quantity, place: "belt" as const, containerId: null, keep: false };
    return coin ? withFields({ ...coin, _id: abbreviation }, fields) : [];
  });
}

/** The GM gives each actor new coins: the fewest that make an amount, or just those named. */
export async function payEach(
  actors: readonly Actor.Implementation[],
  amount: number | CoinCounts,
): Promise<Changed> {
  if (!game.user.isGM) return report(refuse("coinsByGm"));
  if (!isListOfObjects(actors) || actors.length === 0) return report(refuse("nobodyChosen"));
  const known = activeDenominations().map(({ abbreviation }) => abbreviation);
  const counts = Object.entries(countsFor(amount) ?? {}).filter(([, count]) => count !== 0);
  const isPayable = ([coin, count]: [string, number]): boolean =>
    known.includes(coin) && Number.isInteger(count) && count > 0;
  const given = typeof amount === "object" ? JSON.stringify(amount) : String(amount);
  if (counts.length === 0 || !counts.every(isPayable)) return report(refuse("notInCoins", { amount: given }));
  const payees = [...new Set(actors)];
  const operations = payees.map((actor): Operation => ({
    kind: "add",
    holder: uuidOf(actor),
    items: newCoins(actor, Object.fromEntries(counts)),
  }));
  const coins = counts.map(([coin, number]) => formatCoins(number, coin)).join(" ");
  const line = t("Money.paidEach", {
    coins,
    names: formatList(payees.map(publicName)),
    count: payees.length,
  });
  const readers = game.users.filter((user) => payees.some((each) => each.testUserPermission(user, "OWNER")));
  return changeInventory(operations, { cards: whisperedLine(line, readers) });
}

/** Takes an amount from each actor. If one cannot pay, none does. */
export async function chargeEach(actors: readonly Actor.Implementation[], amount: number): Promise<Changed> {
  if (!isListOfObjects(actors) || actors.length === 0) return announce(refuse("nobodyChosen"));
  const paying = (actor: Actor.Implementation): Operation => ({ kind: "pay", holder: uuidOf(actor), amount });
  // The planner's refusal would not say which of them is short.
  for (const actor of actors) {
    const planned = previewInventory([paying(actor)]);
    if (!planned.ok && ["cannotPay", "coinsKept", "noChange"].includes(planned.reason))
      return announce(
        refuse("oneCannotPay", { name: nameFor(game.user, actor), why: describeRefusal(planned) }),
      );
  }
  return changeInventory([...new Set(actors)].map(paying));
}
