import { activeRuleset } from "../../data/ruleset-setting.ts";
import { owns, uuidOf } from "../../queries/actors.ts";
import { spendableTotal } from "../../rules/inventory/coins.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import type { SupplyPurchase } from "../../rules/journey/provision.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { quoteTrade } from "../../rules/trade/quote.ts";
import { type Account, type Contribution, coverShortfalls } from "../../rules/trade/shortfalls.ts";
import { mintFor } from "../inventory/denominations.ts";
import { trading } from "./trade.ts";

/** The one change that buys for all the members that the user owns, who also pay for one another. */
export type PartyPurchase = Outcome<{ operations: Operation[]; contributions: Contribution[] }>;

function draftOf({ uuid, figure }: Actor.Implementation): Draft {
  return new Draft({ key: uuid, figure }, activeRuleset());
}

/**
 * Each member buys its cart, once the others have made up what it lacks. Every price is fixed, so the change is refused
 * if one has moved by the time that it is made. Null if none of the user's members buys anything.
 */
export function planPartyPurchase(
  shop: Actor.Implementation,
  members: readonly Actor.Implementation[],
  purchases: readonly SupplyPurchase[],
): PartyPurchase | null {
  const [stock, mint] = [draftOf(shop), mintFor(null)];
  const accounts: Account[] = members.map(() => ({ has: 0, owes: 0 }));
  const trades: Operation[] = [];
  for (const [member, actor] of members.entries()) {
    if (!owns(game.user, actor)) continue;
    const destination = { place: actor.isFigure() ? "back" : "stored" } as const;
    const buy = purchases
      .filter((each) => each.member === member)
      .map(({ item, quantity }) => ({ itemId: item._id, quantity, destination }));
    const draft = draftOf(actor);
    const quote = quoteTrade(draft, stock, { buy, mint });
    if (!quote.ok) return quote;
    accounts[member] = { has: spendableTotal(draft), owes: quote.balance };
    if (buy.length > 0) trades.push(trading(actor, shop, { buy, balance: quote.balance }));
  }
  if (trades.length === 0) return null;
  const covered = coverShortfalls(accounts, mint);
  if (!covered.ok) return covered;
  const payments = covered.contributions.map(({ from, to, amount }): Operation => ({
    kind: "pay",
    holder: uuidOf(members[from]),
    to: uuidOf(members[to]),
    amount,
  }));
  return { ...covered, operations: [...payments, ...trades] };
}
