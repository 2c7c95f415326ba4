import { addingTo, alwaysShown } from "../../compat.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import type { FigureActor } from "../../queries/actors.ts";
import type { Need } from "../../rules/figure/figure.ts";
import { storedHitPoints } from "../combat/damage.ts";
import { statusIcon } from "../combat/statuses.ts";

type EffectData = { _id: string | null };

/** What a journey changes on a figure besides its gear, as it is stored. */
export interface Vitals {
  hp: number;
  /** The stored `modifiers.hunger`, which only a macro sets. A journey moves it into the effect. */
  hunger: number;
  effects: EffectData[];
}

const HUNGER = "system.modifiers.hunger";

function hungerEffects(actor: FigureActor): ActiveEffect.Implementation[] {
  return actor.effects.filter(({ flags }) => !!foundry.utils.getProperty(flags, `${SYSTEM_ID}.hunger`));
}

export function vitalsOf(actor: FigureActor): Vitals {
  return {
    hp: storedHitPoints(actor),
    hunger: Number(foundry.utils.getProperty(actor._source, HUNGER)),
    effects: hungerEffects(actor).map((effect) => effect.toObject()),
  };
}

/** The effect of having gone short of some supplies, or none. */
export function effectsOfLack(lacks: readonly Need[], points: number): EffectData[] {
  const statuses = [...new Set(lacks.map((supply) => (supply === "water" ? "thirsty" : "hungry")))];
  const [first, second] = statuses;
  if (!first) return [];
  const condition = t(`Journey.Hunger.${second ? "both" : first}`);
  const effect = {
    _id: foundry.utils.randomID(),
    name: t("Journey.Hunger.name", { condition, points }),
    img: statusIcon(first),
    statuses,
    flags: { [SYSTEM_ID]: { hunger: true } },
    ...addingTo(HUNGER, points),
    ...alwaysShown(),
  };
  return [effect];
}

function outline({ hp, hunger, effects }: Vitals): string {
  return [hp, hunger, ...effects.map(({ _id }) => String(_id)).sort()].join();
}

async function write(actor: FigureActor, { hp, hunger, effects }: Vitals): Promise<void> {
  const now = vitalsOf(actor);
  const fresh = effects.filter(({ _id }) => !actor.effects.has(_id ?? ""));
  const stale = now.effects.flatMap(({ _id }) =>
    _id && !effects.some((each) => each._id === _id) ? _id : [],
  );
  const requests = [
    (hp !== now.hp || hunger !== now.hunger) &&
      ((): Promise<unknown> => actor.update({ system: { hp: { value: hp }, modifiers: { hunger } } })),
    stale.length > 0 && ((): Promise<unknown> => actor.deleteEmbeddedDocuments("ActiveEffect", stale)),
    fresh.length > 0 &&
      ((): Promise<unknown> =>
        actor.createEmbeddedDocuments("ActiveEffect", structuredClone(fresh) as ActiveEffect.CreateData[], {
          keepId: true,
        })),
  ];
  for (const request of requests) if (request) await request().catch((error: unknown) => console.warn(error));
}

/** False unless the figure ends with these vitals. Foundry may resolve a write that it dropped, and reject one that it made. */
export async function setVitals(actor: FigureActor, vitals: Vitals): Promise<boolean> {
  await write(actor, vitals);
  return outline(vitalsOf(actor)) === outline(vitals);
}
