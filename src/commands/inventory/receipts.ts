import { cardOf, updateCard } from "../../chat/card.ts";
import { postReceipt, type ReceiptView } from "../../chat/receipt.ts";
import { formatMoney, formatStack, moneyFormat, t } from "../../i18n.ts";
import { findActor, publicName } from "../../queries/actors.ts";
import type { Plan, Receipt, ReceiptLine } from "../../rules/inventory/operations.ts";

export function describeBalance(balance: number, tense: "due" | "settled"): string {
  const side = balance > 0 ? "pay" : balance < 0 ? "get" : "even";
  return t(`Trade.${tense}.${side}`, { amount: formatMoney(Math.abs(balance)) });
}

async function postOne(receipt: Receipt, stepId: string): Promise<void> {
  const [buyer, shop, money] = [findActor(receipt.buyer), findActor(receipt.shop), moneyFormat()];
  if (!buyer || !shop) return;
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
  await postReceipt(buyer, shop, view, stepId);
}

/** Posts a receipt for each trade of a plan that has been written. `stepId` names the plan's undo. */
export async function postReceipts({ receipts }: Plan, stepId: string): Promise<void> {
  await Promise.all(receipts.map((receipt) => postOne(receipt, stepId)));
}

/** Marks the receipts of a change that has been undone, so that the chat does not tell of a trade that no longer stands. */
export async function cancelReceipts(stepId: string): Promise<void> {
  const updates = game.messages.contents.flatMap((message) => {
    const card = cardOf(message);
    return card?.kind === "receipt" && card.stepId === stepId
      ? updateCard(message, { ...card, undone: true })
      : [];
  });
  await Promise.all(updates);
}
