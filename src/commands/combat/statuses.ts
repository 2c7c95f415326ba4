import { alwaysShown, iconSource } from "../../compat.ts";
import { withFallback } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import type { LoadState } from "../../rules/ruleset/types.ts";

/** Under Foundry's own ids, so that where it has one already that one is used, and modules know it. */
export const CONDITIONS = ["prone", "stun", "bleeding", "unconscious", "dead"] as const;

function statusIcon(id: string): string {
  return `systems/${SYSTEM_ID}/icons/status/${id}.svg`;
}

function shownState(actor: Actor.Implementation): LoadState {
  return actor.isFigure() ? actor.system.derived.load.state : "unencumbered";
}

/** The state that each actor's tokens were last drawn with. */
const drawn = new WeakMap<Actor.Implementation, LoadState>();

/** An effect that is never saved, so that it cannot go stale. */
function loadIcons(actor: Actor.Implementation): ActiveEffect.Implementation[] {
  const state = shownState(actor);
  drawn.set(actor, state);
  if (state === "unencumbered") return [];
  const data = { name: t(`State.${state}`), img: statusIcon(state), statuses: [state], ...alwaysShown() };
  return [new ActiveEffect.implementation(data, { parent: actor })];
}

function redraw(actor: Actor.Implementation | null): void {
  if (!actor || (drawn.get(actor) ?? "unencumbered") === shownState(actor)) return;
  drawn.set(actor, shownState(actor));
  for (const token of actor.getActiveTokens()) token.renderFlags.set({ redrawEffects: true });
}

export function registerStatuses(): void {
  for (const id of CONDITIONS) {
    if (!CONFIG.statusEffects.some((status) => status.id === id))
      CONFIG.statusEffects.push({ id, name: textKey(`Condition.${id}`), img: statusIcon(id) });
  }
  const source = iconSource();
  Object.defineProperty(CONFIG.Actor.documentClass.prototype, source, {
    get(this: Actor.Implementation): ActiveEffect.Implementation[] {
      return [
        ...(Reflect.get(Actor.prototype, source, this) as ActiveEffect.Implementation[]),
        ...withFallback(
          `Actor#${source}`,
          () => loadIcons(this),
          () => [],
        ),
      ];
    },
    configurable: true,
  });
  // Foundry redraws a token's icons for a change of effects. A load also changes with items, scores, riders and rules.
  onEach(changesTo("Item"), ({ actor }: Item.Implementation) => redraw(actor));
  onEach(["updateActor", "packAndPace.ridersChanged"], redraw);
  Hooks.on("packAndPace.rulesChanged", () => canvas.tokens?.placeables.forEach(({ actor }) => redraw(actor)));
}
