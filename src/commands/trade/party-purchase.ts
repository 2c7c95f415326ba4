import { activeRuleset } from "../../data/ruleset-setting.ts";
import { spendableTotal } from "../../rules/inventory/coins.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import type { Operation, TradeLine } from "../../rules/inventory/operations.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { quoteTrade } from "../../rules/trade/quote.ts";
import { type Account, type Contribution, coverShortfalls } from "../../rules/trade/shortfalls.ts";
import { mintFor } from "../inventory/denominations.ts";
import { trading } from "./trade.ts";

/** A member and its cart. One that buys nothing can still pay for the others. */
export interface Customer {
  actor: Actor.Implementation;
  buy: readonly TradeLine[];
}

function draftOf({ uuid, figure }: Actor.Implementation): Draft {
  return new Draft({ key: uuid, figure }, activeRuleset());
}

/**
 * One change in which each member buys its cart, once the others have made up what it lacks. Every price is fixed, so
 * the change is refused if one has moved by the time that it is made.
 */
export function planPartyPurchase(
  shop: Actor.Implementation,
  customers: readonly Customer[],
): Outcome<{ operations: Operation[]; contributions: Contribution[] }> {
  const [stock, mint] = [draftOf(shop), mintFor(null)];
  const accounts: Account[] = [];
  for (const { actor, buy } of customers) {
    const draft = draftOf(actor);
    const quote = quoteTrade(draft, stock, { buy, mint });
    if (!quote.ok) return quote;
    accounts.push({ has: spendableTotal(draft), owes: quote.balance });
  }
  const covered = coverShortfalls(accounts, mint);
  if (!covered.ok) return covered;
  const uuidAt = (member: number): string => customers[member]?.actor.uuid ?? "";
  const payments = covered.contributions.map(({ from, to, amount }): Operation => ({
    kind: "pay",
    holder: uuidAt(from),
    to: uuidAt(to),
    amount,
  }));
  const trades = customers.flatMap(({ actor, buy }, member) =>
    buy.length > 0 ? trading(actor, shop, { buy, balance: accounts[member]?.owes }) : [],
  );
  return { ...covered, operations: [...payments, ...trades] };
}
