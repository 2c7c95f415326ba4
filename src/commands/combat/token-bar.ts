import type { FigureActor } from "../../queries/actors.ts";
import { adjustNumber, storedNumber } from "./adjust.ts";

/** Writes what was typed into a token's bar of hit points. Foundry's own method would stop at 0. */
export async function editHitPointBar(actor: FigureActor, value: number, isDelta: boolean): Promise<unknown> {
  const { hp } = actor.system;
  const wanted = isDelta ? hp.value + value : value;
  // A wound must not also take off what a figure has above its maximum.
  const next = Math.round(Math.min(wanted, Math.max(hp.max, hp.value)));
  if (!Number.isFinite(next)) return undefined;
  const stored = storedNumber(actor, "hp.value");
  const updates = { "system.hp.value": stored + next - hp.value };
  const edit = { attribute: "hp", value, isDelta, isBar: true };
  // Modules also expect the actor, which the hook's type lacks.
  const isAllowed = Hooks.call("modifyTokenAttribute", edit, updates, ...([actor] as unknown as []));
  if (!isAllowed || !isDelta) return isAllowed && actor.update(updates as Actor.UpdateData);
  return (await adjustNumber(actor, "hp.value", updates["system.hp.value"] - stored)).ok && actor;
}
