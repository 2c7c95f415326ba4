import { addingTo, ALWAYS_SHOWN } from "../../foundry-14.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import type { FigureActor } from "../../queries/actors.ts";
import type { Need } from "../../rules/figure/figure.ts";
import type { Journey } from "../../rules/journey/days.ts";
import { type Act, creating, deleting, updating } from "../../writer/write.ts";
import { planHealing } from "../combat/damage.ts";
import { statusIcon } from "../combat/statuses.ts";

const HUNGER = "system.modifiers.hunger";

/** The effect of having gone short of some supplies, or none. */
function effectsOfLack(lacks: readonly Need[], points: number): object[] {
  const statuses = [...new Set(lacks.map((supply) => (supply === "water" ? "thirsty" : "hungry")))];
  const [first, second] = statuses;
  if (!first) return [];
  const condition = t(`Journey.Hunger.${second ? "both" : first}`);
  const effect = {
    name: t("Journey.Hunger.name", { condition, points }),
    img: statusIcon(first),
    statuses,
    flags: { [SYSTEM_ID]: { hunger: true } },
    ...addingTo(HUNGER, points),
    ...ALWAYS_SHOWN,
  };
  return [effect];
}

export function hungerEffects(actor: Actor.Implementation): ActiveEffect.Implementation[] {
  return actor.effects.filter(({ flags }) => !!foundry.utils.getProperty(flags, `${SYSTEM_ID}.hunger`));
}

/** What a journey changes on one of its members besides gear. */
export function planVitals(
  actor: FigureActor,
  member: number,
  { days, members }: Journey,
): { healed: number; act: Act } {
  const { healing = 0, hunger = 0 } = members[member] ?? {};
  const lacks = days.at(-1)?.short.flatMap((each) => (each.member === member ? each.supply : [])) ?? [];
  const { healed, act } = planHealing(actor, actor.statuses.has("dead") ? 0 : healing);
  const changes = [
    // Only a macro sets the stored figure. A journey moves it into the effect.
    updating(actor, { system: { modifiers: { hunger: 0 } } }),
    ...hungerEffects(actor).map(deleting),
    ...effectsOfLack(lacks, hunger).map((effect) => creating("ActiveEffect", actor.uuid, effect)),
  ];
  return { healed, act: [...act, ...changes] };
}
