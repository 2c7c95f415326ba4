import { describeRefusal, t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { mayRead, type TokenBudget } from "../../queries/movement/budget.ts";
import { describeDistance, describeOffer, PURCHASES } from "../../queries/movement/labels.ts";
import type { Obstruction } from "../../queries/movement/stop.ts";
import { decideMovement } from "../../rules/movement/budget.ts";

/** A held arrow key repeats many times a second. */
const QUIET_MILLISECONDS = 2000;

let last = { text: "", time: 0 };

function tell(text: string): void {
  const time = Date.now();
  if (text === last.text && time - last.time < QUIET_MILLISECONDS) return;
  last = { text, time };
  notify("warn", text);
}

type LimitEvent = "stopped" | "refused" | "passed";

function explain(budget: TokenBudget, event: LimitEvent, obstruction: Obstruction): string {
  const { barred, token, allowance, scale } = budget;
  // No other figure is named, since it may be hidden.
  if (obstruction !== "budget")
    return t(`Move.hindered.${event}`, { name: token.name, why: t(`Move.hindrance.${obstruction}`) });
  if (barred)
    return barred.reason === "offTurn" ? t("Move.offTurn", { name: token.name }) : describeRefusal(barred);
  // The notice is posted just before the move, so describe the turn as it will be afterwards.
  const afterwards = decideMovement({ ...budget, turn: { ...budget.turn, moved: true } });
  const offers = PURCHASES.flatMap(
    (purchase) => describeOffer(afterwards, purchase, budget.turn.rules) ?? [],
  );
  const headline = mayRead(budget)
    ? t(`Move.${event}`, { name: token.name, allowance: describeDistance(allowance, scale) })
    : t(`Move.secret.${event}`, { name: token.name });
  return [headline, ...(offers.length > 0 ? offers : [t("Move.nothingMore")])].join(" ");
}

/** Tells the moving user that a move met its limit, and what more could be bought. */
export function tellOfLimit(budget: TokenBudget, event: LimitEvent, obstruction: Obstruction): void {
  tell(explain(budget, event, obstruction));
}

export function tellOfUnknownCost({ name }: TokenDocument.Implementation): void {
  tell(t("Move.unknownCost", { name }));
}

export type Objection = "offTurn" | "ended" | "earlier" | "kept";

/** Tells a player why an undo was refused, or that it went through against the rules. */
export function tellOfUndo({ name }: TokenDocument.Implementation, event: Objection | "passed"): void {
  tell(t(`Move.undo.${event}`, { name }));
}
