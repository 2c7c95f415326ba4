import { isItem } from "../../data/adapter.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";
import type { ChangeOptions } from "./change.ts";
import type { Gesture } from "./gestures.ts";

function onActor(
  { actor, id }: Item.Implementation,
  operation: (stack: { holder: string; itemId: string }, actor: Actor.Implementation) => Operation,
): Gesture {
  return actor && id
    ? { ok: true, operations: [operation({ holder: actor.uuid, itemId: id }, actor)] }
    : refuse("notOnActor");
}

/** With no source, water is filled from nothing. */
export function refilling(vessel: Item.Implementation, source?: Item.Implementation | null): Gesture {
  if (source === undefined || source === null)
    return onActor(vessel, (stack) => ({ kind: "refill", ...stack }));
  const { actor, id } = isItem(source) ? source : { actor: null, id: null };
  if (!actor || !id) return refuse("sourceNotOnActor");
  return onActor(vessel, (stack) => ({ kind: "refill", ...stack, from: actor.uuid, sourceId: id }));
}

/** In combat there is no time to dig for rounds, so the weapon gets those that are at hand. */
export function reloading(weapon: Item.Implementation, { waive }: ChangeOptions = {}): Gesture {
  const isFree = !!waive && game.user.isGM;
  return onActor(weapon, (stack, actor) => ({
    kind: "reload",
    ...stack,
    atHand: !isFree && !!turnOf(actor, viewedSceneId()),
  }));
}

export function unloading(weapon: Item.Implementation): Gesture {
  return onActor(weapon, (stack) => ({ kind: "unload", ...stack }));
}
