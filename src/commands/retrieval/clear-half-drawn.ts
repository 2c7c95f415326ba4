import { halfDrawnItem, turnOf } from "../../queries/combat/turn.ts";
import { field } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { settingState } from "../../rules/retrieval/step.ts";
import { asWriter } from "../../writer/requests.ts";
import { planAct } from "../inventory/change.ts";
import { drawOf } from "./endings.ts";

/** When a figure leaves combat, its items stop being half drawn, and inner containers have to be reached again. */
export function clearHalfDrawn({ actor, sceneId }: Combatant.Implementation): void {
  if (!actor?.isFigure()) return;
  void asWriter([actor], () => {
    const operations = [...new Inventory(actor.figure).entries.values()].flatMap(({ id, item, parent }) => {
      const isReached = !!parent && field(item, "uncovered");
      if (!isReached && !field(item, "halfDrawn")) return [];
      return settingState(actor.uuid, [id], { halfDrawn: false, ...(isReached && { uncovered: false }) });
    });
    // A combat on another scene counts only if the draw was made in it.
    const isInCombat = turnOf(actor, sceneId) ?? drawOf(actor, halfDrawnItem(actor)?.id ?? "");
    if (operations.length === 0 || isInCombat) return { ok: true };
    return planAct({ operations, sceneId }, game.user, { free: true });
  });
}
