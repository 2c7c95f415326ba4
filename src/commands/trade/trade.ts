import { activeRuleset } from "../../data/ruleset-setting.ts";
import { uuidOf } from "../../queries/actors.ts";
import { figureAfter } from "../../queries/figure-after.ts";
import { type Derived, deriveFigure } from "../../rules/figure/derive.ts";
import { purseTotal } from "../../rules/inventory/coins.ts";
import type { Cart, Receipt, TradeOperation } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { type Changed, changeInventory, type ChangeOptions, previewInventory } from "../inventory/change.ts";

export type TradePreview = Outcome<Omit<Receipt, "buyer" | "shop"> & { purse: number; derived: Derived }>;

/** A macro may pass anything for a cart, so each field is picked out, and left for `checkOperations` to judge. */
export function trading(
  buyer: Actor.Implementation,
  shop: Actor.Implementation,
  cart?: Cart,
): TradeOperation {
  const { buy, sell, balance } = cart ?? {};
  return { kind: "trade", holder: buyer.uuid, shop: uuidOf(shop), buy, sell, balance };
}

export function trade(
  buyer: Actor.Implementation,
  shop: Actor.Implementation,
  cart: Cart,
  options?: ChangeOptions,
): Promise<Changed> {
  return changeInventory([trading(buyer, shop, cart)], options);
}

/** What `trade` would do now: the prices, and the buyer's purse, load and pace afterward. It writes nothing. */
export function previewTrade(
  buyer: Actor.Implementation,
  shop: Actor.Implementation,
  cart: Cart,
  options?: ChangeOptions,
): TradePreview {
  const planned = previewInventory([trading(buyer, shop, cart)], options);
  if (!planned.ok) return planned;
  const [receipt, draft] = [planned.plan.receipts[0], planned.plan.drafts.get(buyer.uuid)];
  if (!receipt || !draft) return refuse("actorMissing");
  const { bought, sold, balance } = receipt;
  const derived = deriveFigure(figureAfter(buyer, planned.plan), activeRuleset());
  return { ok: true, bought, sold, balance, purse: purseTotal(draft), derived };
}
