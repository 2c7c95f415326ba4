import { addingTo, ALWAYS_SHOWN } from "../../foundry-14.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { type FigureActor, findActor } from "../../queries/actors.ts";
import type { Need } from "../../rules/figure/figure.ts";
import { storedHitPoints } from "../combat/damage.ts";
import { statusIcon } from "../combat/statuses.ts";

type EffectData = { _id: string | null };

/** How far a figure has gone short, as it is stored. */
export interface Lack {
  /** The stored `modifiers.hunger`, which only a macro sets. A journey moves it into the effect. */
  hunger: number;
  effects: EffectData[];
}

/** What a journey, or its undo, changes on a figure besides its gear. */
export interface VitalsChange {
  uuid: string;
  /** Below 0 for an undo. It is added to the hit points of the moment, so that a wound taken meanwhile stays. */
  healed: number;
  from: Lack;
  to: Lack;
}

/** Under this flag, an actor names the last change that wrote its hit points, so that none heals it twice. */
const STAMP = `flags.${SYSTEM_ID}.healedBy`;
const HUNGER = "system.modifiers.hunger";

function hungerEffects(actor: FigureActor): ActiveEffect.Implementation[] {
  return actor.effects.filter(({ flags }) => !!foundry.utils.getProperty(flags, `${SYSTEM_ID}.hunger`));
}

export function lackOf(actor: FigureActor): Lack {
  return {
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
    ...ALWAYS_SHOWN,
  };
  return [effect];
}

async function attempt(write: Promise<unknown>): Promise<void> {
  await write.catch((error: unknown) => console.warn(error));
}

async function setEffects(actor: FigureActor, effects: readonly EffectData[]): Promise<boolean> {
  const missing = (): EffectData[] => effects.filter(({ _id }) => !actor.effects.has(_id ?? ""));
  const stale = (): string[] =>
    hungerEffects(actor).flatMap(({ id }) => (id && !effects.some(({ _id }) => _id === id) ? id : []));
  if (stale().length > 0) await attempt(actor.deleteEmbeddedDocuments("ActiveEffect", stale()));
  const data = structuredClone(missing()) as ActiveEffect.CreateData[];
  if (data.length > 0) await attempt(actor.createEmbeddedDocuments("ActiveEffect", data, { keepId: true }));
  return stale().length + missing().length === 0;
}

/**
 * Writes what is still missing of the change `id`, or with `isWanted` false takes back what is there. False unless the
 * figure ends so. Foundry may resolve a write that it dropped, and reject one that it made.
 */
export async function setVitals(id: string, change: VitalsChange, isWanted: boolean): Promise<boolean> {
  const { uuid, healed, from, to } = change;
  const actor = findActor(uuid);
  if (!actor?.isFigure()) return true;
  const { hunger, effects } = isWanted ? to : from;
  const isRight = (): boolean =>
    (healed === 0 && from.hunger === to.hunger) ||
    (foundry.utils.getProperty(actor, STAMP) === id) === isWanted;
  if (!isRight()) {
    const value = storedHitPoints(actor) + (isWanted ? healed : -healed);
    const update = { system: { hp: { value }, modifiers: { hunger } }, [STAMP]: isWanted ? id : "" };
    await attempt(actor.update(update));
  }
  return (await setEffects(actor, effects)) && isRight();
}
