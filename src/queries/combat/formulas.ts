import { type FIGURE_NAMES, formulasUnder } from "../../data/formulas.ts";
import { type Formulas, scoreModifier } from "../../rules/combat/formulas.ts";
import type { FigureActor } from "../actors.ts";
import { type Seen, WRITTEN } from "../seen.ts";
import { combatRules } from "./rules.ts";
import { turnOf } from "./turn.ts";

/** The formulas that a figure rolls by, which are those of the combat that it is in. */
export function formulasFor(actor: Actor.Implementation): Formulas {
  return formulasUnder(combatRules(turnOf(actor)?.combatant.parent));
}

type FigureValues = Record<(typeof FIGURE_NAMES)[number], number>;

/** The values that do not follow from the load, and so are there before a figure has been prepared. */
export function baseValues({ system }: FigureActor): Omit<FigureValues, "adjDex" | "ap" | "ma"> {
  const { abilities, size, details, hp } = system;
  return {
    ...abilities,
    strengthMod: scoreModifier(abilities.strength),
    dexterityMod: scoreModifier(abilities.dexterity),
    constitutionMod: scoreModifier(abilities.constitution),
    intelligenceMod: scoreModifier(abilities.intelligence),
    wisdomMod: scoreModifier(abilities.wisdom),
    charismaMod: scoreModifier(abilities.charisma),
    size,
    level: details.level,
    hp: hp.value,
  };
}

export function figureValues(actor: FigureActor, seen: Seen = WRITTEN): FigureValues {
  const { adjDex, armorPenalty, movement } = seen.derivedOf(actor);
  return { ...baseValues(actor), adjDex, ap: armorPenalty, ma: movement.ma };
}
