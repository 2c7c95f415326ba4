import type { Message } from "../../chat/post.ts";
import { receiptMessage, type ReceiptView } from "../../chat/receipt.ts";
import { formatMoney, formatStack, moneyFormat, t } from "../../i18n.ts";
import { findActor, publicName } from "../../queries/actors.ts";
import type { Plan, Receipt, ReceiptLine } from "../../rules/inventory/operations.ts";

export function describeBalance(balance: number, tense: "due" | "settled"): string {
  const side = balance > 0 ? "pay" : balance < 0 ? "get" : "even";
  return t(`Trade.${tense}.${side}`, { amount: formatMoney(Math.abs(balance)) });
}

async function receiptOf(receipt: Receipt, stepId: string): Promise<Message[]> {
  const [buyer, shop, money] = [findActor(receipt.buyer), findActor(receipt.shop), moneyFormat()];
  if (!buyer || !shop) return [];
  const lineOf = ({ name, quantity, price }: ReceiptLine): ReceiptView["bought"][number] => ({
    what: formatStack(name, quantity),
    price: money(price),
  });
  const view = {
    shopName: publicName(shop),
    bought: receipt.bought.map(lineOf),
    sold: receipt.sold.map(lineOf),
    total: describeBalance(receipt.balance, "settled"),
  };
  return [await receiptMessage(buyer, shop, view, stepId)];
}

/** A receipt for each trade of a plan. `stepId` names the plan's undo. */
export async function receiptsOf({ receipts }: Plan, stepId: string): Promise<Message[]> {
  return (await Promise.all(receipts.map((receipt) => receiptOf(receipt, stepId)))).flat();
}
