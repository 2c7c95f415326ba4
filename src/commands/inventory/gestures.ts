import { isItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { isListOfObjects, nameFor, observes, uuidOf, viewedSceneId } from "../../queries/actors.ts";
import { holderOf } from "../../queries/inventory/holder.ts";
import { gather } from "../../queries/inventory/item-sources.ts";
import { denied, isAnothersShop } from "../../queries/inventory/permission.ts";
import { field } from "../../rules/figure/item.ts";
import { isInReach } from "../../rules/inventory/access.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import { type Destination, Inventory, type TopPlace } from "../../rules/inventory/inventory.ts";
import type { AddOperation, MoveOperation, Operation } from "../../rules/inventory/operations.ts";
import { LIMITS } from "../../rules/limits.ts";
import { type CodeIn, type KeyNeeding, type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { seenBy } from "../pending/gestures.ts";
import { announce, type Changed, changeInventory, type ChangeOptions } from "./change.ts";

/** A place by its name, or a container as a document. */
export type Where = TopPlace | Destination | Item.Implementation;

export type MoveOptions = ChangeOptions & Pick<MoveOperation, "quantity" | "asManyAsFit" | "beforeId">;
export type GiveOptions = MoveOptions & { destination?: Where };
export type AddOptions = ChangeOptions &
  Pick<AddOperation, "merge" | "asManyAsFit" | "beforeId" | "lend"> & { destination?: Where };

export type Gesture = Outcome<{ operations: Operation[] }>;

/** Whatever is neither a place nor a container is left for the planner to refuse by name. */
export function toDestination(where: Where, holder: Actor.Implementation): Destination {
  // Unlinked tokens of one actor have items with the same ids.
  if (where instanceof Item)
    return { place: "container", containerId: (where.actor?.uuid === uuidOf(holder) && where.id) || "" };
  return (where as Destination | undefined)?.place ? (where as Destination) : { place: where as TopPlace };
}

export function moving(
  from: Actor.Implementation,
  itemIds: readonly string[],
  to: Actor.Implementation,
  options: GiveOptions = {},
): MoveOperation {
  const { quantity, asManyAsFit, beforeId } = options;
  const destination = options.destination && toDestination(options.destination, to);
  return {
    kind: "move",
    holder: from.uuid,
    to: uuidOf(to),
    itemIds,
    destination,
    quantity,
    asManyAsFit,
    beforeId,
  };
}

export async function adding(
  actor: Actor.Implementation,
  sources: readonly object[],
  options: AddOptions = {},
): Promise<Gesture> {
  if (!isListOfObjects(sources)) return refuse("notAList");
  if (sources.length > LIMITS.itemsPerActor) return refuse("tooManyItems", { limit: LIMITS.itemsPerActor });
  // A copy of a shop's goods would be as good as the goods.
  const shop = sources
    .filter(isItem)
    .find((item) => item.actor && !item.pack && isAnothersShop(item.actor))?.actor;
  if (shop) return denied(shop, game.user);
  const gathered = await gather(sources);
  if (!gathered.ok) return gathered;
  const { merge, asManyAsFit, beforeId, lend } = options;
  const destination = options.destination && toDestination(options.destination, actor);
  const landing = { destination, merge, asManyAsFit, beforeId, lend };
  return { ok: true, operations: [{ kind: "add", holder: actor.uuid, items: gathered.items, ...landing }] };
}

/** Only a user who may observe the actor is told that there is nothing to move. Others are simply denied. */
function nothing(reason: CodeIn<"Refusal", KeyNeeding<"name">>, actor: Actor.Implementation): Refusal {
  return observes(actor) ? refuse(reason, { name: nameFor(game.user, actor) }) : denied(actor, game.user);
}

/** The pack is every container on the back. */
export function droppingPack(actor: Actor.Implementation, options?: ChangeOptions): Gesture {
  const packs = [...new Inventory(seenBy(options).figureOf(actor)).at("back")].filter(
    ({ item }) => item.type === "container",
  );
  if (packs.length === 0) return nothing("noPack", actor);
  return {
    ok: true,
    operations: [
      moving(
        actor,
        packs.map(({ id }) => id),
        actor,
        { destination: "ground" },
      ),
    ],
  };
}

/** Of what lies in reach, the packs that came off the back; if there are none, all of it. */
export function pickingUp(actor: Actor.Implementation, options?: ChangeOptions): Gesture {
  const draft = new Draft(
    holderOf(actor, viewedSceneId(), false, game.user, seenBy(options)),
    activeRuleset(),
  );
  const grounded = [...draft.at("ground")];
  if (grounded.length === 0) return nothing("nothingOnGround", actor);
  const near = grounded.filter((entry) => isInReach(entry, [draft]));
  const packs = near.filter(({ item }) => item.type === "container" && field(item, "droppedFrom") === "back");
  const chosen = [packs, near, grounded].find((entries) => entries.length > 0) ?? [];
  return {
    ok: true,
    operations: [
      moving(
        actor,
        chosen.map(({ id }) => id),
        actor,
      ),
    ],
  };
}

export function takingAll(
  taker: Actor.Implementation,
  stash: Actor.Implementation,
  options?: GiveOptions,
): Gesture {
  if (!(stash instanceof Actor)) return refuse("actorMissing");
  const ids = new Inventory(seenBy(options).figureOf(stash)).roots.map(({ id }) => id);
  return ids.length > 0
    ? { ok: true, operations: [moving(stash, ids, taker, options)] }
    : nothing("stashEmpty", stash);
}

export async function perform(gesture: Gesture, options: ChangeOptions = {}): Promise<Changed> {
  return gesture.ok ? changeInventory(gesture.operations, options) : announce(gesture, options.quiet);
}

/** With `relative`, the quantity is added to what the stack has by the time of the write. */
export function changeQuantity(
  { actor, id }: Item.Implementation,
  quantity: number,
  relative?: boolean,
  options?: ChangeOptions,
): Promise<Changed> {
  if (!actor || !id) return perform(refuse("notOnActor"));
  return changeInventory(
    [{ kind: "setQuantity", holder: actor.uuid, itemId: id, quantity, ...(relative && { relative }) }],
    options,
  );
}
