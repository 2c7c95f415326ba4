import { orElse } from "../../fallback.ts";
import { addingTo, ALWAYS_SHOWN } from "../../foundry-14.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { isPrepared } from "../../queries/actors.ts";
import { defensesOf, hasDefended } from "../../queries/combat/defenses.ts";
import { isDown } from "../../queries/defeat.ts";
import { isBeingPrepared } from "../../queries/inventory/prepared-items.ts";
import type { Defense } from "../../rules/combat/attack.ts";
import { type Condition, CONDITIONS, isCondition } from "../../rules/figure/conditions.ts";
import type { LoadState } from "../../rules/ruleset/types.ts";
import { creating, deleting, type Write } from "../../writer/write.ts";

declare global {
  namespace CONFIG {
    interface SpecialStatusEffects {
      /** Foundry's is `dead`. This lets `actor.statuses` be asked for it. */
      DEFEATED: Condition;
    }
  }
}

function statusIcon(id: string): string {
  return `systems/${SYSTEM_ID}/icons/status/${id}.svg`;
}

/** The effect of conditions that come in degrees, such as hunger. The first gives it its icon. */
export function effectOfDegree(
  statuses: readonly [Condition, ...Condition[]],
  name: string,
  points: number,
): object {
  const { degree } = CONDITIONS[statuses[0]];
  const changes = degree && addingTo(`system.modifiers.${degree}`, points);
  return { name, img: statusIcon(statuses[0]), statuses, ...changes, ...ALWAYS_SHOWN };
}

type DerivedStatus = LoadState | Defense | "unconscious";

/** The statuses that follow from a figure's load, hit points and turn, and that no effect stands for. */
function derivedStatuses(actor: Actor.Implementation): DerivedStatus[] {
  if (!actor.isFigure() || !isPrepared(actor)) return [];
  const { state } = actor.system.derived.load;
  const isUnmarked =
    isDown(actor) && !actor.effects.some(({ active, statuses }) => active && statuses.has("unconscious"));
  return [
    ...(state === "unencumbered" ? [] : [state]),
    ...(isUnmarked ? ["unconscious" as const] : []),
    ...defensesOf(actor),
  ];
}

function nameOf(id: DerivedStatus): string {
  if (id === "dodge" || id === "parry") return t(`Attack.status.${id}`);
  return t(id === "unconscious" ? "Condition.unconscious" : `State.${id}`);
}

/** The statuses that each actor's tokens were last drawn with. */
const drawn = new WeakMap<Actor.Implementation, string>();

/** Effects that are never saved, so that they cannot go stale. */
function derivedIcons(actor: Actor.Implementation): ActiveEffect.Implementation[] {
  // A token's actor is first prepared while it is being built, and looking for its turn then would build it again.
  if (isBeingPrepared(actor)) return [];
  const ids = derivedStatuses(actor);
  drawn.set(actor, ids.join());
  return ids.map((id) => {
    const data = { name: nameOf(id), img: statusIcon(id), statuses: [id], ...ALWAYS_SHOWN };
    return new ActiveEffect.implementation(data, { parent: actor });
  });
}

function redraw(actor: Actor.Implementation | null): void {
  const ids = actor ? derivedStatuses(actor).join() : "";
  if (!actor || (drawn.get(actor) ?? "") === ids) return;
  drawn.set(actor, ids);
  for (const token of actor.getActiveTokens()) token.renderFlags.set({ redrawEffects: true });
}

/** A dodge or parry ends with no write to its figure: as the turn passes, the order changes or the combat ends. */
function redrawDefenders(combat: Combat | null): void {
  for (const { actor } of combat?.combatants.filter(hasDefended) ?? []) redraw(actor);
}

export function registerStatuses(): void {
  for (const id of Object.keys(CONDITIONS).filter(isCondition)) {
    if (!CONDITIONS[id].degree && !CONFIG.statusEffects.some((status) => status.id === id))
      CONFIG.statusEffects.push({ id, name: textKey(`Condition.${id}`), img: statusIcon(id) });
  }
  Object.defineProperty(CONFIG.Actor.documentClass.prototype, "appliedEffects", {
    get(this: Actor.Implementation): ActiveEffect.Implementation[] {
      return [
        ...(Reflect.get(Actor.prototype, "appliedEffects", this) as ActiveEffect.Implementation[]),
        ...orElse("Actor#appliedEffects", () => derivedIcons(this), []),
      ];
    },
    configurable: true,
  });
  // Foundry redraws a token's icons for a change of effects. A load also changes with items, scores, riders and rules.
  onEach(changesTo("Item"), ({ actor }: Item.Implementation) => redraw(actor));
  onEach(["updateActor", "packAndPace.ridersChanged"], redraw);
  onEach([...changesTo("Combat"), "packAndPace.turnsChanged"], redrawDefenders);
  onEach(changesTo("Combatant"), ({ actor }: Combatant.Implementation) => redraw(actor));
  Hooks.on("packAndPace.rulesChanged", () => canvas.tokens?.placeables.forEach(({ actor }) => redraw(actor)));
}

/** The writes that do what Foundry's `toggleStatusEffect` would. */
export async function settingStatus(
  actor: Actor.Implementation,
  id: Condition,
  isActive: boolean,
): Promise<Write[]> {
  const present = effectsOfStatus(actor, id);
  if (!isActive || present.length > 0) return isActive ? [] : present.map(deleting);
  const effect = await ActiveEffect.implementation.fromStatusEffect(id);
  return [creating("ActiveEffect", actor.uuid, effect.toObject())];
}

export function effectsOfStatus(actor: Actor.Implementation, id: Condition): ActiveEffect.Implementation[] {
  return actor.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(id));
}
