import { t } from "../../i18n.ts";
import { observes } from "../../queries/actors.ts";
import { describeCost } from "../../queries/combat/labels.ts";
import { turnOfCombatant } from "../../queries/combat/turn.ts";
import { budgetOf, leftOf, type Turn } from "../../rules/costs/turn.ts";

export function describeLeft(turn: Turn): string {
  const left = leftOf(turn);
  return left > 0 ? t("Turn.left", { cost: describeCost(left, turn.rules) }) : t("Turn.spent");
}

/** One pip for each third, or under move and act for the action. A spent one is hollow. */
export function pipsHtml(turn: Turn): string {
  const left = leftOf(turn);
  const pips = Array.from({ length: Math.max(left, budgetOf(turn)) }, (_, index) =>
    index < left ? `<i class="left"></i>` : "<i></i>",
  );
  const label = foundry.utils.escapeHTML(describeLeft(turn));
  const hint =
    turn.rules.kind === "thirds"
      ? foundry.utils.escapeHTML(t("Turn.exchange", { left: describeLeft(turn) }))
      : label;
  return `<span class="pp-pips ${turn.rules.kind}" role="img" aria-label="${label}" data-tooltip-text="${hint}">${pips.join("")}</span>`;
}

/** Puts pips in a row of a combat tracker, if the user may observe its figure. */
export function drawPips(row: HTMLElement, combatant: Combatant.Implementation): void {
  const turn = combatant.actor && observes(combatant.actor) && turnOfCombatant(combatant);
  if (!turn) return;
  const html = `<span class="pack-and-pace pp-tracked">${pipsHtml(turn)}</span>`;
  (row.querySelector(".token-name") ?? row).insertAdjacentHTML("beforeend", html);
}
