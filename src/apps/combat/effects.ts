import { isItem } from "../../data/adapter.ts";
import { t, textIfAny } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { activationOf } from "../../queries/activation.ts";
import { nameFor } from "../../queries/actors.ts";
import { isDown } from "../../queries/defeat.ts";
import { effectDataOf } from "../../queries/effects.ts";
import { isMystery, visibleItems } from "../../queries/inventory/secrets.ts";
import { refuse } from "../../rules/refusal.ts";
import { confirmDeletion } from "../dialogs.ts";
import { toggledConditions } from "../effects/conditions.ts";
import { openEffect } from "../on-demand.ts";
import type { ItemPartState, SheetState } from "../sheet-feature.ts";

type Bearer = Actor.Implementation | Item.Implementation;

/** An effect that an item only gives to others does not run down on it, so its whole length is told. */
function describeDuration(effect: ActiveEffect.Implementation): string | undefined {
  const { value, units } = effectDataOf(effect).duration;
  const isGiven = isItem(effect.parent) && !effect.transfer && value !== null;
  const length = isGiven ? textIfAny(`Effects.lasts.${units}`, { count: value }) : undefined;
  return length ?? (effect.isTemporary ? (effect.duration as { label?: string }).label : undefined);
}

function effectRow(effect: ActiveEffect.Implementation, bearer: Bearer): object {
  const { id, name, img, disabled, parent, isSuppressed } = effect;
  const source = parent === bearer ? null : parent;
  const from = source && (isSuppressed ? t("Effects.dormant", { name: source.name }) : source.name);
  const isGiven = isItem(parent) && (parent.type === "weapon" || activationOf(parent)) && !effect.transfer;
  const note = [from, isGiven && t("Effects.given"), disabled && t("Effects.off"), describeDuration(effect)];
  return { id, name, img, itemId: source?.id, enabled: !disabled, note: note.filter(Boolean).join(" · ") };
}

export function effectsView({ actor, editable }: SheetState): object {
  const conditions = toggledConditions().map((each) => ({ ...each, active: actor.statuses.has(each.id) }));
  const seen = new Set<unknown>([
    actor,
    ...visibleItems(actor).filter((item) => !isItem(item) || !isMystery(item)),
  ]);
  const effects = [...actor.allApplicableEffects()].filter(({ parent }) => seen.has(parent));
  return {
    editable,
    conditions,
    effects: effects.map((effect) => effectRow(effect, actor)),
  };
}

/** A figure that is out of hit points is unconscious with no effect that could be taken off. */
export function toggleCondition(actor: Actor.Implementation, id: string): unknown {
  if (id !== "unconscious" || !isDown(actor)) return actor.toggleStatusEffect(id);
  return report(refuse("outOfHitPoints", { name: nameFor(game.user, actor) }));
}

export function itemEffectsView({ item, editable }: ItemPartState): object | null {
  if (!editable && item.effects.size === 0) return null;
  const worn = item.type === "skill" ? null : t("Effects.itemHint");
  const hint = activationOf(item) ? t("Effects.activationHint") : worn;
  return { editable, hint, effects: item.effects.map((effect) => effectRow(effect, item)) };
}

/** The actions of a list of effects. In an actor's list, `item` is the one whose effect the row shows. */
export function effectActions<Context extends { target: HTMLElement }>(
  bearerOf: (context: Context) => Bearer,
): Record<string, (context: Context) => unknown> {
  const onEffect = (run: (effect: ActiveEffect.Implementation) => unknown) => (context: Context) => {
    const effect = bearerOf(context).effects.get(
      context.target.closest<HTMLElement>("[data-effect-id]")?.dataset.effectId ?? "",
    );
    return effect && run(effect);
  };
  return {
    async newEffect(context) {
      const parent = bearerOf(context);
      const transfer = !isItem(parent) || !activationOf(parent);
      const data = { name: t("Effects.new"), img: parent.img, origin: parent.uuid, transfer };
      const effect = await ActiveEffect.implementation.create(data, { parent });
      if (effect) await openEffect(effect as ActiveEffect.Implementation);
    },
    editEffect: onEffect(openEffect),
    toggleEffect: onEffect((effect) => effect.update({ disabled: !effect.disabled })),
    deleteEffect: onEffect(confirmDeletion),
  };
}
