import { activeRuleset } from "../../data/ruleset-setting.ts";
import { orRefuse } from "../../fallback.ts";
import { report } from "../../notify.ts";
import { neighborsOf } from "../../queries/inventory/item-sources.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { findBrokenLock } from "../../rules/inventory/keys.ts";
import { planDelete } from "../../rules/inventory/remove.ts";
import { refuse } from "../../rules/refusal.ts";

/** The updates that take out what is in the doomed containers. False if a lock forbids that. */
async function planSpill(
  container: Item.Implementation,
  doomed: readonly Item.Implementation[],
): Promise<object[] | false> {
  const draft = new Draft({ key: "", figure: { items: await neighborsOf(container) } }, activeRuleset());
  const itemIds = doomed.flatMap(({ id }) => (id && draft.entries.has(id) ? id : []));
  planDelete(draft, { kind: "delete", holder: "", itemIds, contents: "keep" });
  const isGuarded = !game.user.isGM && !!container.actor;
  const lock = isGuarded && findBrokenLock(new Inventory(draft.holder.figure), draft);
  if (lock) return report(lock).ok;
  return [...draft.edits.values()]
    .filter(({ entry }) => draft.entries.has(entry.id))
    .map(({ entry, changes }) => ({ _id: entry.id, system: changes }));
}

/**
 * Moves the contents of containers that Foundry is about to delete to where those containers are. It comes first so
 * that nothing is ever without its container. False if the contents could not be moved.
 */
export async function spillContents(doomed: readonly Item.Implementation[]): Promise<boolean> {
  const container = doomed.find(({ type }) => type === "container");
  // Foundry itself refuses a user who may not delete.
  if (!container?.canUserModify(game.user, "delete")) return true;
  const updates = await orRefuse("Item._preDeleteOperation", () => planSpill(container, doomed));
  if (!updates) return false;
  if (updates.length === 0) return true;
  const options = {
    parent: container.actor,
    pack: container.pack,
    diff: false,
    packAndPaceCount: updates.length,
  };
  const moved = await Item.implementation.updateDocuments(updates as Item.UpdateData[], options);
  return moved.length === updates.length || report(refuse("contentsNotMoved", { name: container.name })).ok;
}
