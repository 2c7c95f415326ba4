import type { Affected, InUse } from "../../rules/figure/figure.ts";
import { type FigureItem, hasEffectsInForce, isUnidentified } from "../../rules/figure/item.ts";
import { SteadyItems } from "../../rules/figure/steady-items.ts";
import { secondsLeftOf } from "../effects.ts";
import { preparedItems } from "./prepared-items.ts";
import { effectsIn } from "./signature.ts";

function withEffects(items: readonly FigureItem[]): FigureItem[] {
  return items.filter(({ signature }) => effectsIn(signature).length > 0);
}

function keyOf(items: readonly FigureItem[]): string {
  return JSON.stringify(items.map(({ signature }) => signature));
}

/** Foundry applies the effects, on a copy of the actor that is never saved, so every key and type of change counts. */
function copyWith(
  actor: Actor.Implementation,
  bearers: readonly FigureItem[],
  ended: readonly unknown[],
  system: object = actor._source.system,
): Actor.Implementation {
  const { name, type, flags } = actor._source;
  const effects = actor.effects.filter((effect) => !ended.includes(effect)).map(({ _source }) => _source);
  const items = bearers.map((item) => ({
    name: item.name || item.type,
    type: item.type,
    system: { ...item.system },
    effects: effectsIn(item.signature).filter(
      (_data, index) => !ended.includes(actor.items.get(item._id)?.effects.contents[index]),
    ),
  }));
  const data: object = foundry.utils.deepClone({ name, type, system, effects, flags, items });
  return new Actor.implementation(data as Actor.CreateData);
}

/**
 * An actor's values with other things in use. What an unidentified thing does is left out until the actor really uses
 * it, since a preview would otherwise identify it.
 */
export function affectedBy(actor: Actor.Implementation, { gear, seconds }: InUse): Affected {
  const items = preparedItems(actor);
  const present = SteadyItems.once(items, "effects", () => withEffects(items.filter(hasEffectsInForce)));
  const isKnown = (item: FigureItem): boolean =>
    !isUnidentified(item) || present.some(({ signature }) => signature === item.signature);
  const skills = present.filter(
    ({ _id, type }) => type === "skill" && !gear.some((item) => item._id === _id),
  );
  const rankOf = ({ _id }: FigureItem): number =>
    actor.items.has(_id) ? items.findIndex((item) => item._id === _id) : items.length;
  // Of two changes with the same priority, the later item's wins.
  const bearers = [...skills, ...withEffects(gear).filter(isKnown)].sort((a, b) => rankOf(a) - rankOf(b));
  const active = seconds > 0 ? [...actor.allApplicableEffects()].filter((effect) => effect.active) : [];
  const ended = active.filter((effect) => secondsLeftOf(effect) <= seconds);
  const key = keyOf(bearers) + ended.map(({ uuid }) => uuid).join();
  const { system, conditions } =
    key === keyOf(present)
      ? actor.figure
      : SteadyItems.once(items, key, () => copyWith(actor, bearers, ended).figure);
  const ends = active.map(secondsLeftOf).filter((left) => left > seconds);
  return { system, conditions, until: seconds > 0 ? Math.min(...ends) : 0 };
}

/** An actor's values after some changes to its stored `system`, with its effects applied on top of those. */
export function affectedAfter(actor: Actor.Implementation, changes: object): Omit<Affected, "until"> {
  const bearers = withEffects(preparedItems(actor).filter(hasEffectsInForce));
  const stored = foundry.utils.mergeObject(actor._source.system as object, changes, { inplace: false });
  const { system, conditions } = copyWith(actor, bearers, [], stored).figure;
  return { system, conditions };
}
