import { orSkip } from "../../fallback.ts";
import { onEach, onUpdate } from "../../hooks.ts";
import { actorsWhere, findActor } from "../../queries/actors.ts";
import { dueOn, effectDataOf, effectsFor, kindOfEffect } from "../../queries/effects.ts";
import { enqueue } from "../../writer/queue.ts";
import type { Write } from "../../writer/write.ts";
import { isWriter } from "../../writer/writer.ts";
import { renewing } from "../undo/renewals.ts";

/** The writes that put an item's effects on the target of its use or its hit. */
export function givingEffects(item: Item.Implementation, target: Actor.Implementation): Write[] {
  const present = new Set(target.effects);
  return effectsFor(item, target).flatMap((effect) => {
    const earlier = [...present].find((each) => kindOfEffect(effectDataOf(each)) === kindOfEffect(effect));
    if (earlier) present.delete(earlier);
    return renewing(target, effect, earlier);
  });
}

function dueEffectsOf(actor: Actor.Implementation): ActiveEffect.Implementation[] {
  return [...actor.allApplicableEffects()].filter((effect) => dueOn(effect, actor));
}

async function writeDue(uuid: string): Promise<void> {
  const actor = findActor(uuid);
  if (!actor) return;
  for (const effect of dueEffectsOf(actor)) {
    const due = dueOn(effect, actor);
    if (due) await (due === "delete" ? effect.delete() : effect.update(due));
  }
}

/** Takes the actors in order, since an unlinked token inherits the result of its sidebar actor and then needs no write. */
async function review(actors: readonly Actor.Implementation[]): Promise<void> {
  for (const actor of actors.filter((each) => !each.pack && dueEffectsOf(each).length > 0)) {
    if (await isWriter([actor])) await enqueue(() => writeDue(actor.uuid).then(() => ({ ok: true })));
  }
}

export function mayHaveEffects({ effects, items }: { effects?: unknown[]; items?: unknown[] }): boolean {
  return !!effects?.length || !!items?.length;
}

/** Starts and ends the effects that have a duration. Those that nobody could write for wait until somebody connects. */
export function timeEffects(): void {
  const ofAll = (): void => orSkip("Timed effects", () => review(actorsWhere(mayHaveEffects)));
  const ofActor = (actor: Actor.Implementation | null): void => {
    if (actor) orSkip("Timed effects", () => review([actor]));
  };
  onEach(["updateWorldTime", "deleteCombat", "packAndPace.tabsChanged"], ofAll);
  onUpdate("Combat", ["round", "turn"], ofAll);
  Hooks.on("createActor", ofActor);
  onEach(["createActiveEffect", "updateActiveEffect"], ({ actor }: ActiveEffect.Implementation) =>
    ofActor(actor),
  );
  onEach(["createItem", "updateItem"], (item: Item.Implementation) => {
    if (item.effects.some(({ isTemporary }) => isTemporary)) ofActor(item.actor);
  });
  ofAll();
}
