import { TURNS, turnTokens, whyNoTurning } from "../../commands/movement/turning.ts";
import { t } from "../../i18n.ts";
import { hasFacing } from "../../queries/combat/facing.ts";
import { itemsIn, pilesBeside } from "../../queries/inventory/scene-piles.ts";
import { budgetFor } from "../../queries/movement/budget.ts";
import { isOnTravelMap } from "../../queries/travel-map/party-token.ts";
import { hudButton } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import { movementButtons } from "./buttons.ts";

function pickUpEntries(token: TokenDocument.Implementation, taker: Actor.Implementation): MenuEntry[] {
  return pilesBeside(token).flatMap((pile, index) => {
    const entry = (label: string, ids: string[]): MenuEntry => ({
      icon: "fa-solid fa-hand",
      label,
      group: String(index),
      run: () => pile.owner.giveItems(ids, taker),
    });
    const each = itemsIn(pile).map(({ name, id }) => entry(name, [id ?? ""]));
    return each.length > 1
      ? [entry(t("Map.wholePile", { count: each.length }), pile.itemIds), ...each]
      : each;
  });
}

function dimmedIf(isOff: boolean, button: HTMLElement): HTMLElement {
  if (isOff) Object.assign(button, { ariaDisabled: "true" }).style.opacity = "0.5";
  return button;
}

function turnButtons(token: TokenDocument.Implementation): HTMLElement[] {
  if (!hasFacing(token) || token.locked) return [];
  return TURNS.map(({ action, icon, steps }) => {
    const button = hudButton(icon, t(`Facing.${action}`), () => turnTokens([token], steps));
    return dimmedIf(!!whyNoTurning(token), button);
  });
}

/** Adds Move again, Sprint, Disengage, turning and picking up to a token's HUD. A travel map has no use for them. */
export function addHudButtons(
  token: TokenDocument.Implementation,
  hud: HTMLElement,
  redraw: () => unknown,
): void {
  const budget = token.isOwner && !isOnTravelMap(token) ? budgetFor(token) : null;
  if (!budget) return;
  const buttons = movementButtons(budget).map(({ icon, label, gain, run }) => {
    const button = hudButton(icon, label, () => run(budget.actor).then(redraw));
    return dimmedIf(!gain, button);
  });
  if (pilesBeside(token).length > 0) {
    const label = t("Map.pickUp");
    buttons.push(
      hudButton("fa-solid fa-sack-xmark", label, (button) =>
        openMenu(button, label, pickUpEntries(token, budget.actor)),
      ),
    );
  }
  hud.querySelector(".col.left")?.append(...buttons);
  hud.querySelector(".col.right")?.append(...turnButtons(token));
}
