import { field } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { settingState } from "../../rules/retrieval/step.ts";
import { carryOut } from "../inventory/change.ts";
import { enqueue } from "../requests/queue.ts";
import { isWriter } from "../requests/writer.ts";
import { combatantsOf } from "../turn/state.ts";

/** Once a figure is out of combat nothing of its is half drawn, and no inner container is still in front of it. */
export function lapseDraws({ actor }: Combatant.Implementation): void {
  if (actor?.isFigure()) void lapse(actor);
}

async function lapse(actor: Actor.Implementation): Promise<void> {
  if (!(await isWriter([actor]))) return;
  await enqueue(async () => {
    const operations = [...new Inventory(actor.figure).entries.values()].flatMap(({ id, item, parent }) => {
      const isReached = !!parent && field(item, "uncovered");
      if (!isReached && !field(item, "halfDrawn")) return [];
      return settingState(
        actor.uuid,
        [id],
        isReached ? { halfDrawn: false, uncovered: false } : { halfDrawn: false },
      );
    });
    if (operations.length === 0 || combatantsOf(actor).length > 0) return { ok: true };
    return carryOut({ operations, sceneId: null }, game.user, { free: true });
  });
}
