import { findActor } from "../../queries/actors.ts";
import { WRITTEN } from "../../queries/seen.ts";
import { levelOf, levelOfSpot } from "../../queries/space/levels.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { planInventory } from "../../rules/inventory/plan.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { storingSequel } from "../../writer/sequel.ts";
import { creating, posting, type Write } from "../../writer/write.ts";
import { undoable } from "../undo/history.ts";
import { moving } from "../inventory/gestures.ts";
import { itemWrites } from "../inventory/item-writes.ts";
import { planInputFor } from "../inventory/plan.ts";
import { linesAbout } from "../inventory/tell.ts";

export interface NewStash {
  data: Actor.CreateData;
  /** Where its token goes, and whether that is hidden. */
  spot: Spot;
  hidden: boolean;
  goods: readonly { actor: Actor.Implementation; itemIds: readonly string[] }[];
}

function placing({ uuid: actorUuid }: Actor.Implementation, spot: Spot, hidden: boolean): Write[] {
  const scene = game.scenes.get(spot.sceneId);
  if (!scene) return [];
  const data = {
    _id: foundry.utils.randomID(),
    x: Math.round(spot.x - scene.grid.sizeX / 2),
    y: Math.round(spot.y - scene.grid.sizeY / 2),
    elevation: spot.elevation,
    hidden,
    ...levelOf(scene.tokens.get(spot.tokenId)),
    ...levelOfSpot(spot),
  };
  return [storingSequel({ token: { actorUuid, sceneId: spot.sceneId, data } })];
}

/** The act that moves goods into a new stash, for the GM's tab to write. Its token is the act's sequel. */
export function planNewStash(
  { data, spot, hidden, goods }: NewStash,
  { user, isUndoable }: { user: User.Implementation; isUndoable: boolean },
): Planned<{ stashUuid: string }> {
  const creation = creating("Actor", null, data);
  const stash = new Actor.implementation(
    foundry.utils.deepClone(creation.data) as unknown as Actor.CreateData,
  );
  const operations = goods.map(({ actor, itemIds }) => moving(actor, itemIds, stash));
  const input = planInputFor(
    goods.map(({ actor }) => actor.uuid),
    spot.sceneId,
    WRITTEN,
    true,
  );
  const holders = [...input.holders, { key: stash.uuid, figure: stash.figure }];
  const planned = planInventory({ ...input, holders }, operations);
  if (!planned.ok) return planned;
  const { plan } = planned;
  // An operation of a batch cannot write to what an earlier one creates, so the stash is made with its items.
  const writes = itemWrites(plan);
  creation.data.items = writes.flatMap(({ parent, data: item }) => (parent === stash.uuid ? item : []));
  const act = [creation, ...writes.filter(({ parent }) => parent !== stash.uuid)];
  const told = linesAbout(plan, operations, user, (key) => (key === stash.uuid ? stash : findActor(key)));
  const step = { stepId: foundry.utils.randomID(), user, sceneId: spot.sceneId };
  const whole = isUndoable ? [...undoable(act, plan, step), ...told.map((line) => posting(line))] : act;
  return { ok: true, stashUuid: stash.uuid, act: [...whole, ...placing(stash, spot, hidden)] };
}
